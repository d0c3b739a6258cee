package playtest

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
)

const (
	// defaultShare of the pixels may differ, since renderers do at the edges of shapes.
	defaultShare = 0.001
	// Channels that are no further apart than this, of 255, count as the same.
	sameShade = 8
)

// comparePictures says how a PNG differs from the expected one by more than the share, or gives "".
func comparePictures(expected, actual []byte, share float64) (string, error) {
	// The sizes come first, so that a file that claims a vast one is never decoded.
	want, err := png.DecodeConfig(bytes.NewReader(expected))
	if err != nil {
		return "", err
	}
	got, err := pixels(actual)
	if err != nil {
		return "", err
	}
	if size := got.Rect.Size(); size != image.Pt(want.Width, want.Height) {
		return fmt.Sprintf("a picture of %dx%d, not %dx%d", size.X, size.Y, want.Width, want.Height), nil
	}
	baseline, err := pixels(expected)
	if err != nil {
		return "", err
	}
	differing, where := 0, image.Rectangle{}
	for at := 0; at < len(got.Pix); at += 4 {
		for channel := at; channel < at+3; channel++ {
			if a, b := got.Pix[channel], baseline.Pix[channel]; max(a, b)-min(a, b) > sameShade {
				x, y := at%got.Stride/4, at/got.Stride
				differing, where = differing+1, where.Union(image.Rect(x, y, x+1, y+1))
				break
			}
		}
	}
	actualShare := float64(differing) / float64(want.Width*want.Height)
	if actualShare <= share {
		return "", nil
	}
	return fmt.Sprintf("%d pixels (%.3g%%) differ, within %v", differing, 100*actualShare, where), nil
}

func pixels(data []byte) (*image.RGBA, error) {
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	rgba := image.NewRGBA(decoded.Bounds())
	draw.Draw(rgba, rgba.Rect, decoded, image.Point{}, draw.Src)
	return rgba, nil
}
