package plot

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/fixed"
)

// canvas is what SVG and PNG have in common.
type canvas interface {
	fill(r image.Rectangle, c color.Color)
	// text is anchored at its start, middle or end for align 0, 1 or 2.
	text(x, y, align int, s string)
	points(area image.Rectangle, data *image.Paletted)
}

const width, height, charWidth = 920, 540, 8

var ink, grid = color.RGBA{34, 34, 34, 255}, color.RGBA{228, 228, 228, 255}

func (c *Chart) paint(to canvas) {
	area := image.Rect(90, 80, 90+Picture.columns, 80+Picture.rows)
	to.fill(image.Rect(0, 0, width, height), color.White)
	to.text(area.Min.X, 26, 0, c.title[:min(len(c.title), 100)])
	x := area.Min.X
	for _, key := range []uint8{orange, blue, pale} {
		if name := c.legend[key]; name != "" {
			to.fill(image.Rect(x, 40, x+12, 52), palette[key])
			to.text(x+18, 51, 0, name)
			x += 42 + charWidth*len(name)
		}
	}
	if c.note != "" {
		to.fill(image.Rect(x, 38, x+2, 54), ink)
		to.text(x+8, 51, 0, c.note)
	}
	for _, n := range ticks(c.yCount) {
		y := area.Max.Y - (2*n+1)*area.Dy()/(2*c.yCount)
		to.fill(image.Rect(area.Min.X-5, y, area.Max.X, y+1), grid)
		to.text(area.Min.X-8, y+5, 2, strconv.Itoa(n))
	}
	to.points(area, c.raster())
	for _, n := range ticks(c.xCount) {
		x := area.Min.X + (2*n+1)*area.Dx()/(2*c.xCount)
		to.fill(image.Rect(x, area.Max.Y, x+1, area.Max.Y+6), ink)
		to.text(x, area.Max.Y+22, 1, strconv.Itoa(n))
	}
	for _, heap := range c.marks {
		x := area.Min.X + heap*area.Dx()/c.xCount
		to.fill(image.Rect(x-1, area.Min.Y, x+1, area.Max.Y), ink)
	}
	to.fill(image.Rect(area.Min.X-1, area.Min.Y, area.Min.X, area.Max.Y), ink)
	to.fill(image.Rect(area.Min.X-1, area.Max.Y, area.Max.X, area.Max.Y+1), ink)
	to.text((area.Min.X+area.Max.X)/2, area.Max.Y+46, 1, c.xName)
	to.text(8, area.Min.Y-8, 0, c.yName)
}

// raster spreads the cells over the plotting area. Points are kept small, and regions whole.
func (c *Chart) raster() *image.Paletted {
	const largestPoint = 7
	picture := image.NewPaletted(image.Rect(0, 0, Picture.columns, Picture.rows), palette)
	for i, cell := range c.cells {
		column, row := i%c.columns, i/c.columns
		r := image.Rect(column*Picture.columns/c.columns, row*Picture.rows/c.rows, (column+1)*Picture.columns/c.columns, (row+1)*Picture.rows/c.rows)
		if c.legend[pale] == "" {
			dx, dy := max(r.Dx()-largestPoint, 0)/2, max(r.Dy()-largestPoint, 0)/2
			r = image.Rect(r.Min.X+dx, r.Min.Y+dy, r.Max.X-dx, r.Max.Y-dy)
		}
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				picture.SetColorIndex(x, y, cell)
			}
		}
	}
	return picture
}

func encode(picture image.Image) []byte {
	var data bytes.Buffer
	_ = png.Encode(&data, picture) // it fails only if the writer does
	return data.Bytes()
}

type pngCanvas struct{ *image.RGBA }

func (p pngCanvas) fill(r image.Rectangle, c color.Color) {
	draw.Draw(p.RGBA, r, image.NewUniform(c), image.Point{}, draw.Src)
}

func (p pngCanvas) text(x, y, align int, s string) {
	pen := font.Drawer{Dst: p.RGBA, Src: image.NewUniform(ink), Face: inconsolata.Regular8x16, Dot: fixed.P(x-align*charWidth*len(s)/2, y)}
	pen.DrawString(s)
}

func (p pngCanvas) points(area image.Rectangle, data *image.Paletted) {
	draw.Draw(p.RGBA, area, data, image.Point{}, draw.Over)
}

// PNG returns the chart as a PNG file.
func (c *Chart) PNG() []byte {
	picture := pngCanvas{image.NewRGBA(image.Rect(0, 0, width, height))}
	c.paint(picture)
	return encode(picture.RGBA)
}

type svgCanvas struct{ bytes.Buffer }

func (s *svgCanvas) fill(r image.Rectangle, c color.Color) {
	red, green, blue, _ := c.RGBA()
	fmt.Fprintf(s, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#%02x%02x%02x\"/>\n", r.Min.X, r.Min.Y, r.Dx(), r.Dy(), red>>8, green>>8, blue>>8)
}

func escaped(text string) string {
	printable := strings.Map(func(c rune) rune { return max(c, ' ') }, text)
	return strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(printable)
}

func (s *svgCanvas) text(x, y, align int, text string) {
	fmt.Fprintf(s, "<text x=\"%d\" y=\"%d\" text-anchor=\"%s\">%s</text>\n", x, y, []string{"start", "middle", "end"}[align], escaped(text))
}

// points draws shapes, or embeds a bitmap where there would be thousands.
func (s *svgCanvas) points(area image.Rectangle, data *image.Paletted) {
	const mostShapes = 3000
	start, shapes, left := s.Len(), 0, slices.Clone(data.Pix)
	for i := 0; i < len(left) && shapes <= mostShapes; i++ {
		if left[i] == blank {
			continue
		}
		cell, x, y, wide, tall := left[i], i%data.Stride, i/data.Stride, 1, 0
		for x+wide < data.Stride && left[i+wide] == cell {
			wide++
		}
		for at := i; at < len(left) && bytes.Count(left[at:at+wide], []byte{cell}) == wide; at, tall = at+data.Stride, tall+1 {
			clear(left[at : at+wide])
		}
		s.fill(image.Rect(x, y, x+wide, y+tall).Add(area.Min), palette[cell])
		shapes++
	}
	if shapes > mostShapes {
		s.Truncate(start)
		fmt.Fprintf(s, "<image x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" href=\"data:image/png;base64,%s\"/>\n", area.Min.X, area.Min.Y, area.Dx(), area.Dy(), base64.StdEncoding.EncodeToString(encode(data)))
	}
}

// SVG returns the chart as an SVG file.
func (c *Chart) SVG() []byte {
	var s svgCanvas
	fmt.Fprintf(&s, "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %[1]d %[2]d\" font-family=\"sans-serif\" font-size=\"14\" fill=\"#222\" shape-rendering=\"crispEdges\">\n<title>%s</title>\n", width, height, escaped(c.title))
	c.paint(&s)
	s.WriteString("</svg>\n")
	return s.Bytes()
}

// Text returns the chart in Braille characters, eight points to each.
func (c *Chart) Text() string {
	rows := min(4*c.rows, Terminal.rows)
	lines := make([][]rune, (rows+3)/4)
	for i := range lines {
		lines[i] = slices.Repeat([]rune{'⠀'}, Terminal.columns/2)
	}
	for i, cell := range c.cells {
		if x, y := i%c.columns*Terminal.columns/c.columns, (i/c.columns+1)*rows/c.rows-1; cell == blue || cell == orange {
			lines[y/4][x/2] |= [2][4]rune{{1, 2, 4, 64}, {8, 16, 32, 128}}[x%2][y%4]
		}
	}
	labels := map[int]string{0: strconv.Itoa(c.yCount - 1), len(lines) - 1: "0"}
	margin := len(strconv.Itoa(c.yCount - 1))
	text := c.title + "\n" + c.yName + "\n"
	for i, line := range lines {
		text += fmt.Sprintf("%*s │%s\n", margin, labels[i], string(line))
	}
	text += fmt.Sprintf("%*s └%s\n%[1]*s  0%[4]*[5]s\n", margin, "", strings.Repeat("─", Terminal.columns/2), Terminal.columns/2-1, fmt.Sprint(c.xName, " ", c.xCount-1))
	if c.legend[pale] != "" {
		text += "Dots: " + c.legend[orange] + "\n"
	}
	return text + strings.TrimPrefix(c.note+"\n", "\n")
}
