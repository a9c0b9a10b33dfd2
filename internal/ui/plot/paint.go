package plot

import (
	"image"
	"image/color"
	"strconv"
)

// canvas is what SVG and PNG have in common. Its coordinates are pixels from the top left.
type canvas interface {
	fill(r image.Rectangle, c color.Color)
	// text writes on the baseline y, with the anchored part at x.
	text(x, y int, at anchor, s string)
	// points lays a picture of the same size over an area.
	points(area image.Rectangle, data *image.Paletted)
}

// anchor is the part of a text that is placed, by its name in SVG.
type anchor string

const (
	atStart  anchor = "start"
	atMiddle anchor = "middle"
	atEnd    anchor = "end"
)

// The page, in pixels.
const (
	pageWidth, pageHeight = 920, 540
	marginLeft, marginTop = 90, 80
	charWidth             = 8
	labelGap              = 8 // between a label and what it names
)

var (
	plotArea = image.Rect(marginLeft, marginTop, marginLeft+Picture.columns, marginTop+Picture.rows)

	lineColour = opaque(34, 34, 34)
	gridColour = opaque(228, 228, 228)
)

// paint draws the whole page. The grid lies under the points, and the other lines over them.
func (c *Chart) paint(to canvas) {
	const titleBaseline, mostTitleBytes = 26, 100
	to.fill(image.Rect(0, 0, pageWidth, pageHeight), color.White)
	title := c.title[:min(len(c.title), mostTitleBytes)]
	to.text(plotArea.Min.X, titleBaseline, atStart, title)
	c.paintLegend(to)
	c.paintGrid(to)
	to.points(plotArea, c.raster())
	c.paintTicks(to)
	c.paintMarks(to)
	c.paintAxes(to)
}

// paintLegend writes a line of keys above the plotting area, and the note after them.
func (c *Chart) paintLegend(to canvas) {
	const (
		top, bottom, baseline = 40, 52, 51
		swatchWidth           = bottom - top
		swatchGap, keyGap     = 6, 24
		markWidth, overhang   = 2, 2
	)
	x := plotArea.Min.X
	for _, ink := range []uint8{orange, blue, pale} {
		meaning := c.legend[ink]
		if meaning == "" {
			continue
		}
		to.fill(image.Rect(x, top, x+swatchWidth, bottom), palette[ink])
		x += swatchWidth + swatchGap
		to.text(x, baseline, atStart, meaning)
		x += charWidth*len(meaning) + keyGap
	}
	if c.note != "" {
		to.fill(image.Rect(x, top-overhang, x+markWidth, bottom+overhang), lineColour)
		to.text(x+labelGap, baseline, atStart, c.note)
	}
}

// middleOf returns how far along an axis of so many pixels the middle of n's share lies.
func (a axis) middleOf(n, pixels int) int { return (2*n + 1) * pixels / (2 * a.count) }

// paintGrid draws a labelled line across at each tick of the upright axis.
func (c *Chart) paintGrid(to canvas) {
	const overhang, halfLetter = 5, 5
	for _, n := range c.y.ticks() {
		y := plotArea.Max.Y - c.y.middleOf(n, plotArea.Dy())
		to.fill(image.Rect(plotArea.Min.X-overhang, y, plotArea.Max.X, y+1), gridColour)
		to.text(plotArea.Min.X-labelGap, y+halfLetter, atEnd, strconv.Itoa(n))
	}
}

// paintTicks draws the labelled ticks under the plotting area.
func (c *Chart) paintTicks(to canvas) {
	const length, labelDrop = 6, 22
	bottom := plotArea.Max.Y
	for _, n := range c.x.ticks() {
		x := plotArea.Min.X + c.x.middleOf(n, plotArea.Dx())
		to.fill(image.Rect(x, bottom, x+1, bottom+length), lineColour)
		to.text(x, bottom+labelDrop, atMiddle, strconv.Itoa(n))
	}
}

func (c *Chart) paintMarks(to canvas) {
	for _, heap := range c.marks {
		x := plotArea.Min.X + heap*plotArea.Dx()/c.x.count
		to.fill(image.Rect(x-1, plotArea.Min.Y, x+1, plotArea.Max.Y), lineColour)
	}
}

func (c *Chart) paintAxes(to canvas) {
	const nameDrop = 46
	left, right := plotArea.Min.X, plotArea.Max.X
	top, bottom := plotArea.Min.Y, plotArea.Max.Y
	to.fill(image.Rect(left-1, top, left, bottom), lineColour)
	to.fill(image.Rect(left-1, bottom, right, bottom+1), lineColour)
	to.text((left+right)/2, bottom+nameDrop, atMiddle, c.x.name)
	to.text(labelGap, top-labelGap, atStart, c.y.name)
}

// raster spreads the cells over the plotting area. Points are kept small, and regions whole.
func (c *Chart) raster() *image.Paletted {
	picture := image.NewPaletted(image.Rect(0, 0, Picture.columns, Picture.rows), palette)
	for i, ink := range c.cells {
		column, row := i%c.columns, i/c.columns
		box := image.Rectangle{Min: c.corner(column, row), Max: c.corner(column+1, row+1)}
		if !c.hasRegions() {
			box = pointWithin(box)
		}
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for x := box.Min.X; x < box.Max.X; x++ {
				picture.SetColorIndex(x, y, ink)
			}
		}
	}
	return picture
}

// corner returns the top left pixel of a cell, whose row is counted from the top.
func (c *Chart) corner(column, row int) image.Point {
	return image.Pt(column*Picture.columns/c.columns, row*Picture.rows/c.rows)
}

// pointWithin trims a large box evenly, down to about the size of a point.
func pointWithin(box image.Rectangle) image.Rectangle {
	const pointSize = 7
	trim := image.Pt(max(box.Dx()-pointSize, 0)/2, max(box.Dy()-pointSize, 0)/2)
	return image.Rectangle{Min: box.Min.Add(trim), Max: box.Max.Sub(trim)}
}
