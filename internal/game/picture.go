package game

import (
	"bytes"
	"context"
	"image"
	"image/jpeg"
	"image/png"

	"golang.org/x/image/draw"

	"godot-mcp/gen/api"
	"godot-mcp/gen/contract"
	"godot-mcp/internal/fault"
	"godot-mcp/internal/workspace"
)

// DefaultPictureSize is the longest side of a picture in a result, unless the call gives another.
const DefaultPictureSize = 1280

// Screenshot pictures a game's current frame.
func Screenshot(ctx context.Context, view workspace.View, in *api.GameScreenshotInput) (*api.PictureResult, error) {
	g, err := Find(view, in.GameId)
	if err != nil {
		return nil, err
	}
	return g.screenshot(ctx, in.MaxSize)
}

// SceneScreenshot runs a scene just to picture it.
func SceneScreenshot(ctx context.Context, view workspace.View, in *api.SceneScreenshotInput) (*api.PictureResult, error) {
	scene, err := Scene(view.Root, in.Path)
	if err != nil {
		return nil, err
	}
	step, err := NewStep(in.Frames, 0, nil, api.OptGameCondition{}, nil)
	if err != nil {
		return nil, err
	}
	imported, err := Import(ctx, view)
	if err != nil {
		return nil, err
	}
	g, err := Launch(ctx, view, Options{Scene: scene, Seed: DefaultSeed, Drawn: true, UIDs: imported.UIDs, collisions: in.Collisions.Value})
	if err != nil {
		return nil, err
	}
	defer g.Close()
	if _, err := g.Play(ctx, step); err != nil {
		return nil, err
	}
	notes := imported.Notes
	// Twice at most, since a script may hide the node again.
	for range 2 {
		var staged api.ProbeStageResult
		if err := g.call(contract.CommandProbeStage, in, &staged); err != nil {
			return nil, err
		}
		if notes = append(notes, staged.Notes...); !staged.Again.Value {
			break
		}
	}
	result, err := g.screenshot(ctx, in.MaxSize)
	if err != nil {
		return nil, err
	}
	result.Errors, result.Sidecars, result.Notes = g.Errors(), imported.Sidecars, notes
	return result, nil
}

func (g *Game) screenshot(ctx context.Context, maxSize api.OptInt) (*api.PictureResult, error) {
	drawn, err := g.Picture(ctx)
	if err != nil {
		return nil, err
	}
	data, bounds, err := Shrink(drawn.PNG, maxSize.Or(DefaultPictureSize))
	if err != nil {
		return nil, err
	}
	return &api.PictureResult{Images: [][]byte{data}, Frame: drawn.Frame, Width: bounds.X, Height: bounds.Y, Viewport: drawn.Viewport}, nil
}

// Picture draws the current frame at the window's size.
func (g *Game) Picture(ctx context.Context) (*api.ProbePictureResult, error) {
	if !g.options.Drawn {
		return nil, fault.Unsupported("game %s is headless, so it draws nothing", g.id).Next("Start it without headless.")
	}
	return inTurn(ctx, g, func() (*api.ProbePictureResult, error) {
		var drawn api.ProbePictureResult
		if err := g.call(contract.CommandProbePicture, nothing{}, &drawn); err != nil {
			return nil, err
		}
		g.history.addPicture(drawn.PNG)
		return &drawn, nil
	})
}

// Shrink makes a PNG small enough for a client, in pixels and in bytes, and gives its new size.
func Shrink(data []byte, longest int) ([]byte, image.Point, error) {
	header, err := png.DecodeConfig(bytes.NewReader(data))
	bounds := image.Pt(header.Width, header.Height)
	side := max(bounds.X, bounds.Y)
	if err != nil || side <= longest && len(data) <= contract.MaxImageBytes {
		return data, bounds, err
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, bounds, err
	}
	var out bytes.Buffer
	if side > longest {
		bounds = image.Pt(max(1, bounds.X*longest/side), max(1, bounds.Y*longest/side))
		small := image.NewRGBA(image.Rectangle{Max: bounds})
		draw.BiLinear.Scale(small, small.Rect, picture, picture.Bounds(), draw.Src, nil)
		picture, err = small, (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, small)
	}
	for quality := 90; err == nil && quality > 0 && (out.Len() == 0 || out.Len() > contract.MaxImageBytes); quality -= 20 {
		out.Reset()
		err = jpeg.Encode(&out, picture, &jpeg.Options{Quality: quality})
	}
	return out.Bytes(), bounds, err
}
