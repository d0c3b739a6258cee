package project

// credentials is where Godot keeps the passwords and keys of export presets.
const credentials = EngineCache + "/export_credentials.cfg"

// MayHoldCredentials includes the presets, where Godot kept them before 4.1.
func (p Path) MayHoldCredentials() bool {
	name := Fold(p.Base())
	return name == "export_presets.cfg" || name == credentials.Base()
}
