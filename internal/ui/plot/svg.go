package plot

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
)

// svgHead takes the page's width and height, and its title.
const svgHead = `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d"` +
	` font-family="sans-serif" font-size="14" fill="#222" shape-rendering="crispEdges">` + "\n" +
	`<title>%[3]s</title>`

// mostShapes is where a bitmap takes over, so that the file stays small.
const mostShapes = 3000

// SVG returns the chart as an SVG file.
func (c *Chart) SVG() []byte {
	var s svgCanvas
	s.linef(svgHead, pageWidth, pageHeight, escapeXML(c.title))
	c.paint(&s)
	s.linef("</svg>")
	return s.file.Bytes()
}

type svgCanvas struct{ file bytes.Buffer }

func (s *svgCanvas) linef(format string, args ...any) {
	fmt.Fprintf(&s.file, format, args...)
	s.file.WriteByte('\n')
}

func (s *svgCanvas) fill(r image.Rectangle, c color.Color) {
	rgb := color.RGBAModel.Convert(c).(color.RGBA)
	s.linef(`<rect %s fill="#%02x%02x%02x"/>`, placeAttributes(r), rgb.R, rgb.G, rgb.B)
}

func (s *svgCanvas) text(x, y int, at anchor, text string) {
	s.linef(`<text x="%d" y="%d" text-anchor="%s">%s</text>`, x, y, at, escapeXML(text))
}

// points draws shapes, or embeds a bitmap where there would be thousands.
func (s *svgCanvas) points(area image.Rectangle, data *image.Paletted) {
	shapes, few := shapesOf(data)
	if !few {
		bitmap := base64.StdEncoding.EncodeToString(encodePNG(data))
		s.linef(`<image %s href="data:image/png;base64,%s"/>`, placeAttributes(area), bitmap)
		return
	}
	for _, shape := range shapes {
		s.fill(shape.box.Add(area.Min), palette[shape.ink])
	}
}

func placeAttributes(r image.Rectangle) string {
	return fmt.Sprintf(`x="%d" y="%d" width="%d" height="%d"`, r.Min.X, r.Min.Y, r.Dx(), r.Dy())
}

// escapeXML escapes markup, and makes a space of each control character, most of which XML forbids.
func escapeXML(text string) string {
	printable := strings.Map(func(c rune) rune { return max(c, ' ') }, text)
	return strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(printable)
}

// shape is a rectangle of one ink.
type shape struct {
	box image.Rectangle
	ink uint8
}

// shapesOf covers a picture's ink with rectangles, unless that takes more than mostShapes.
//
// It is greedy. From the first pixel not yet covered it goes right, and then down, as far
// as the ink is the same. What it covers it erases from a copy, so the shapes never overlap.
func shapesOf(data *image.Paletted) (shapes []shape, few bool) {
	uncovered := slices.Clone(data.Pix)
	for start, ink := range uncovered {
		if ink == blank {
			continue
		}
		if len(shapes) == mostShapes {
			return nil, false
		}
		x, y := start%data.Stride, start/data.Stride
		width := 1
		for x+width < data.Stride && uncovered[start+width] == ink {
			width++
		}
		height := 0
		for at := start; at < len(uncovered); at += data.Stride {
			strip := uncovered[at : at+width]
			if bytes.Count(strip, []byte{ink}) < width {
				break
			}
			clear(strip)
			height++
		}
		shapes = append(shapes, shape{image.Rect(x, y, x+width, y+height), ink})
	}
	return shapes, true
}
