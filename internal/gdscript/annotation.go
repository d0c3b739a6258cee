package gdscript

import (
	"fmt"
	"math"
	"strings"
)

// target is a set of places where an annotation may stand.
type target uint8

const (
	onScript target = 1 << iota
	onClass
	onVariable
	onConstant
	onSignal
	onFunction
	onStatement
	alone

	onMember = onClass | onVariable | onConstant | onSignal | onFunction
)

type annotationRule struct {
	targets      target
	fewest, most int
}

const unlimited = math.MaxInt

var annotationRules = map[string]annotationRule{
	"@tool":                       {onScript, 0, 0},
	"@icon":                       {onScript, 1, 1},
	"@static_unload":              {onScript, 0, 0},
	"@abstract":                   {onScript | onClass | onFunction, 0, 0},
	"@onready":                    {onVariable, 0, 0},
	"@export":                     {onVariable, 0, 0},
	"@export_enum":                {onVariable, 1, unlimited},
	"@export_file":                {onVariable, 0, unlimited},
	"@export_file_path":           {onVariable, 0, unlimited},
	"@export_dir":                 {onVariable, 0, 0},
	"@export_global_file":         {onVariable, 0, unlimited},
	"@export_global_dir":          {onVariable, 0, 0},
	"@export_multiline":           {onVariable, 0, unlimited},
	"@export_placeholder":         {onVariable, 1, 1},
	"@export_range":               {onVariable, 2, unlimited},
	"@export_exp_easing":          {onVariable, 0, unlimited},
	"@export_color_no_alpha":      {onVariable, 0, 0},
	"@export_node_path":           {onVariable, 0, unlimited},
	"@export_flags":               {onVariable, 1, unlimited},
	"@export_flags_2d_render":     {onVariable, 0, 0},
	"@export_flags_2d_physics":    {onVariable, 0, 0},
	"@export_flags_2d_navigation": {onVariable, 0, 0},
	"@export_flags_3d_render":     {onVariable, 0, 0},
	"@export_flags_3d_physics":    {onVariable, 0, 0},
	"@export_flags_3d_navigation": {onVariable, 0, 0},
	"@export_flags_avoidance":     {onVariable, 0, 0},
	"@export_storage":             {onVariable, 0, 0},
	"@export_custom":              {onVariable, 2, 3},
	"@export_tool_button":         {onVariable, 1, 2},
	"@export_category":            {alone, 1, 1},
	"@export_group":               {alone, 1, 2},
	"@export_subgroup":            {alone, 1, 2},
	"@warning_ignore":             {onMember | onStatement, 1, unlimited},
	"@warning_ignore_start":       {alone, 1, unlimited},
	"@warning_ignore_restore":     {alone, 1, unlimited},
	"@rpc":                        {onFunction, 0, 4},
}

func (a *Annotation) fits(targets target) bool { return annotationRules[a.Name].targets&targets != 0 }

func (a *Annotation) isWarningRegion() bool { return strings.HasPrefix(a.Name, "@warning_ignore_") }

// annotation reads one, with the line break after it. It is nil if it may not stand in this place.
func (p *parser) annotation(place target) *Annotation {
	annotation := &Annotation{Span: p.tok.Span, Name: p.text(p.tok)}
	rule, known := annotationRules[annotation.Name]
	switch {
	case !known:
		p.report(annotation.Start, "There is no annotation "+quote(annotation.Name)+".")
	case rule.targets == onScript && place&onScript == 0:
		p.report(annotation.Start, annotation.Name+` goes at the top of the script, before "extends" and "class_name".`)
	case rule.targets&place == 0:
		p.report(annotation.Start, annotation.Name+" is not allowed here.")
	}
	p.advance()
	if p.is(tOpenParen) {
		annotation.Arguments = p.arguments()
	}
	annotation.End = p.end
	p.accept(tNewline)
	if rule.targets&place == 0 {
		return nil
	}
	p.checkArguments(annotation, rule)
	if rule.targets == alone && p.previous.kind != tNewline {
		p.report(p.previous.Start, annotation.Name+" needs a line of its own.")
	}
	return annotation
}

func (p *parser) checkArguments(annotation *Annotation, rule annotationRule) {
	if given := len(annotation.Arguments); given < rule.fewest {
		p.report(p.previous.Start, fmt.Sprintf("%s has %d arguments, but needs %d.", annotation.Name, given, rule.fewest))
	} else if given > rule.most {
		p.report(p.previous.Start, fmt.Sprintf("%s has %d arguments, but takes at most %d.", annotation.Name, given, rule.most))
	}
	if annotation.Name != "@icon" && !annotation.isWarningRegion() {
		return
	}
	for _, argument := range annotation.Arguments {
		literal, ok := Unparen(argument).(*String)
		switch {
		case !ok || literal.Kind != PlainString || literal.Value == "":
			p.report(argument.Bounds().Start, annotation.Name+" takes only string literals that are not empty.")
		case annotation.isWarningRegion():
			p.markWarningRegion(annotation, literal.Value)
		}
	}
}

// markWarningRegion pairs starts with restores. Which warnings exist depends on the Godot version.
func (p *parser) markWarningRegion(annotation *Annotation, warning string) {
	starts, key := annotation.Name == "@warning_ignore_start", strings.ToUpper(warning)
	if starts && p.ignoredWarnings[key] {
		p.report(annotation.Start, "The warning "+quote(warning)+" is already being ignored.")
	} else if !starts && !p.ignoredWarnings[key] {
		p.report(annotation.Start, "The warning "+quote(warning)+" is not being ignored.")
	}
	if p.ignoredWarnings == nil {
		p.ignoredWarnings = map[string]bool{}
	}
	p.ignoredWarnings[key] = starts
}

// takeAnnotations hands the waiting annotations to what follows them, which is blamed for a misfit.
func (p *parser) takeAnnotations(on target, what string, blame token) []*Annotation {
	taken := p.annotations
	p.annotations = nil
	for _, annotation := range taken {
		if !annotation.fits(on) {
			p.report(blame.Start, annotation.Name+" cannot be applied to "+what+".")
		}
	}
	return taken
}

func (p *parser) reportUnused(annotations []*Annotation) {
	for _, annotation := range annotations {
		p.report(annotation.Start, "Nothing that "+annotation.Name+" applies to follows it.")
	}
}
