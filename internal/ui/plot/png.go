package plot

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"

	"golang.org/x/image/font"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/fixed"
)

// PNG returns the chart as a PNG file.
func (c *Chart) PNG() []byte {
	page := image.NewRGBA(image.Rect(0, 0, pageWidth, pageHeight))
	c.paint(pngCanvas{page})
	return encodePNG(page)
}

func encodePNG(picture image.Image) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // the picture is not empty, and a buffer does not fail
	return file.Bytes()
}

type pngCanvas struct{ page *image.RGBA }

func (p pngCanvas) fill(r image.Rectangle, c color.Color) {
	draw.Draw(p.page, r, image.NewUniform(c), image.Point{}, draw.Src)
}

func (p pngCanvas) text(x, y int, at anchor, s string) {
	width := charWidth * len(s)
	switch at {
	case atMiddle:
		x -= width / 2
	case atEnd:
		x -= width
	}
	pen := font.Drawer{
		Dst:  p.page,
		Src:  image.NewUniform(lineColour),
		Face: inconsolata.Regular8x16,
		Dot:  fixed.P(x, y),
	}
	pen.DrawString(s)
}

func (p pngCanvas) points(area image.Rectangle, data *image.Paletted) {
	draw.Draw(p.page, area, data, image.Point{}, draw.Over)
}
