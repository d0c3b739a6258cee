package animation

import (
	"cmp"
	"fmt"
	"image"
	"regexp"
	"slices"
	"strconv"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/picture"
	"godot-mcp/internal/resource"
	"godot-mcp/internal/variant"
)

const (
	framesProperty = "sprite_frames"
	reelsProperty  = "animations"
	defaultFPS     = 5
	mostFrames     = 200
)

func nameOf(reel variant.Value) string { return variant.TextOf(recordOf(reel).get("name")) }

func setFrames(o *resource.Object, op *api.SetAnimation, v *resource.Verdict) (err error) {
	frames := o
	if o.Host != nil {
		if frames, err = o.OwnOrNew(framesProperty, "SpriteFrames", op.Op, v); err != nil {
			return err
		}
	}
	var old variant.Value
	var names []string
	reels := slices.DeleteFunc(slices.Clone(variant.ItemsOf(frames.Value(reelsProperty))), func(reel variant.Value) bool {
		if names = append(names, nameOf(reel)); nameOf(reel) == op.Name {
			old = reel
			return true
		}
		// Every new SpriteFrames has this one, and a sprite that plays it shows nothing.
		return nameOf(reel) == "default" && len(variant.ItemsOf(recordOf(reel).get("frames"))) == 0
	})
	if op.Remove.Value && old == nil {
		return noAnimation(op.Name, names)
	} else if !op.Remove.Value {
		reel, err := makeReel(frames.File, recordOf(old), op, v)
		if err != nil {
			return err
		}
		reels = append(reels, reel)
	}
	slices.SortStableFunc(reels, func(a, b variant.Value) int { return cmp.Compare(nameOf(a), nameOf(b)) })
	frames.Put(reelsProperty, variant.Array{Items: reels})
	if o.Host != nil {
		keepPlayable(o, reels)
	}
	return nil
}

// keepPlayable points a sprite at an animation that exists, as Godot does on loading it.
func keepPlayable(sprite *resource.Object, reels []variant.Value) {
	has := func(property string) bool {
		return slices.ContainsFunc(reels, func(reel variant.Value) bool { return nameOf(reel) == variant.TextOf(sprite.Value(property)) })
	}
	if !has("animation") && len(reels) > 0 {
		sprite.Store("animation", variant.StringName(nameOf(reels[0])))
	}
	if !has("autoplay") {
		sprite.Store("autoplay", variant.String(""))
	}
}

func makeReel(f *resource.File, old record, op *api.SetAnimation, v *resource.Verdict) (variant.Value, error) {
	if err := checkName(op.Name, ""); err != nil {
		return nil, err
	}
	textures, err := texturesOf(f, op)
	if err != nil {
		return nil, err
	}
	frames := slices.Clone(variant.ItemsOf(old.get("frames")))
	if textures != nil {
		frames = frames[:0]
		for _, texture := range textures {
			frames = append(frames, fields("duration", variant.Float(1), "texture", texture))
		}
	} else if len(old.Pairs) == 0 {
		return nil, fault.Invalid("a new animation needs frames").Next("Give images, or an image and the size of a frame.")
	}
	if op.Durations != nil && len(op.Durations) != len(frames) {
		return nil, fault.Invalid("there are %d durations for %d frames", len(op.Durations), len(frames)).Next("Give one for each; 1 is a normal frame.")
	}
	for i, duration := range op.Durations {
		frames[i] = recordOf(frames[i]).with(variant.String("duration"), variant.Float(float32(duration)))
	}
	speed, loop := float64(defaultFPS), true
	if len(old.Pairs) > 0 {
		speed, loop = variant.NumberOf(old.get("speed")), loops(old)
	}
	v.Notef("frames: %d", len(frames))
	return fields("frames", variant.Array{Items: frames}, "loop", variant.Bool(op.Loop.Or(loop)),
		"name", variant.StringName(op.Name), "speed", variant.Float(op.Fps.Or(speed))), nil
}

func loops(reel record) bool {
	return reel.get("loop") == variant.Value(variant.Bool(true)) || variant.NumberOf(reel.get("loop")) != 0
}

var withRegion = regexp.MustCompile(`^(.+)#(\d{1,5}),(\d{1,5}),(\d{1,5}),(\d{1,5})$`)

// texturesOf is nil if the operation leaves the frames as they are.
func texturesOf(f *resource.File, op *api.SetAnimation) ([]variant.Value, error) {
	switch {
	case op.Image.Set && op.Images == nil:
		return cutSheet(f, op)
	case op.Image.Set || op.Size != nil || op.Frames != nil:
		return nil, fault.Invalid("frames come from images, or from one image with a size").Next("Give one of the two.")
	case op.Images == nil:
		return nil, nil
	}
	textures := []variant.Value{}
	for i, given := range op.Images {
		parts := withRegion.FindStringSubmatch(given)
		if parts != nil {
			given = parts[1]
		}
		p, ref, err := f.LinkTexture(given)
		if err != nil {
			return nil, fault.At(err, "images[%d]", i)
		}
		var texture variant.Value = ref
		if parts != nil {
			n := func(part int) int { number, _ := strconv.Atoi(parts[part]); return number }
			part := image.Rect(n(2), n(3), n(2)+n(4), n(3)+n(5))
			// A texture that is not an image file has no size to check against.
			if size, err := f.ImageSize(p); err == nil && !part.Overlaps(image.Rectangle{Max: size}) {
				return nil, fault.Invalid("images[%d]: the part has no pixel of %s", i, p).Next("Give x,y,width,height within its %d by %d.", size.X, size.Y)
			}
			texture = region(f, ref, part)
		}
		textures = append(textures, texture)
	}
	return textures, nil
}

func cutSheet(f *resource.File, op *api.SetAnimation) ([]variant.Value, error) {
	p, ref, err := f.LinkTexture(op.Image.Value)
	if err != nil {
		return nil, err
	}
	var grid picture.Grid
	if op.Size != nil {
		grid.Cell = image.Pt(op.Size[0], op.Size[1])
	}
	sheet, err := f.Sheet(p, grid)
	if err != nil {
		return nil, err
	}
	var cells []image.Point
	if op.Frames == nil {
		cells = sheet.Drawn()
	}
	for _, frame := range op.Frames {
		if frame >= sheet.Count.X*sheet.Count.Y {
			return nil, fault.Invalid("%s has no frame %d", p, frame).Next("It has %d by %d, numbered from 0 along its rows.", sheet.Count.X, sheet.Count.Y)
		}
		cells = append(cells, image.Pt(frame%sheet.Count.X, frame/sheet.Count.X))
	}
	textures := []variant.Value{}
	for _, cell := range cells {
		textures = append(textures, region(f, ref, sheet.Region(cell)))
	}
	return textures, nil
}

func region(f *resource.File, sheet variant.ExtRef, r image.Rectangle) variant.Value {
	ref, texture := f.NewSub("AtlasTexture")
	texture.Put("atlas", sheet)
	texture.Put("region", variant.Tuple{Kind: contract.TypeRect2, Numbers: []float64{float64(r.Min.X), float64(r.Min.Y), float64(r.Dx()), float64(r.Dy())}})
	return ref
}

func readFrames(o *resource.Object, page *resource.Page) (all []api.AnimationInfo, err error) {
	if o.Host != nil {
		if o, err = o.Held(framesProperty); o == nil {
			return nil, err
		}
	}
	for _, reel := range variant.ItemsOf(o.Value(reelsProperty)) {
		parts := recordOf(reel)
		info := api.AnimationInfo{Name: nameOf(reel), Loop: api.NewOptBool(loops(parts)), Fps: api.NewOptFloat64(variant.NumberOf(parts.get("speed")))}
		for _, frame := range variant.ItemsOf(parts.get("frames")) {
			info.Images = append(info.Images, describeTexture(o.File, recordOf(frame).get("texture")))
			info.Durations = append(info.Durations, variant.Shortest32(variant.NumberOf(recordOf(frame).get("duration"))))
		}
		if len(info.Images) > mostFrames {
			info.Summarized, info.Images, info.Durations = []string{fmt.Sprintf("%d frames", len(info.Images))}, nil, nil
		} else if !slices.ContainsFunc(info.Durations, func(duration float64) bool { return duration != 1 }) {
			info.Durations = nil
		}
		if page.Wants() && page.Fits(&info) {
			all = append(all, info)
		}
	}
	return all, nil
}

func describeTexture(f *resource.File, texture variant.Value) string {
	ref, isSub := texture.(variant.SubRef)
	if sub := f.Sub(ref); isSub && sub != nil && sub.ClassName == "AtlasTexture" {
		sheet, isFile := f.Portable(sub.Value("atlas")).(variant.Resource)
		if r, ok := sub.Value("region").(variant.Tuple); ok && isFile && len(r.Numbers) == 4 {
			return fmt.Sprintf("%s#%g,%g,%g,%g", sheet, r.Numbers[0], r.Numbers[1], r.Numbers[2], r.Numbers[3])
		}
	}
	if isSub {
		return "the sub-resource " + string(ref)
	} else if _, isFile := texture.(variant.ExtRef); !isFile {
		return "no texture"
	}
	return fmt.Sprint(f.Portable(texture))
}
