package web

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/takeaway/internal/testkit"
)

type step = chromedp.Action[chromedp.Void]

func says(id, text string) step {
	const isShown = `(id, text) => {
		const element = document.getElementById(id);
		return element.checkVisibility() && element.textContent.includes(text);
	}`
	return chromedp.Func(func(ctx context.Context, tab *chromedp.Target) error {
		args, patience := chromedp.WithPollingArgs(id, text), chromedp.WithPollingTimeout(20*time.Second)
		_, err := chromedp.PollFunction[bool](isShown, args, patience)(ctx, tab)
		if err != nil {
			return fmt.Errorf("#%s does not say %q: %w", id, text, err)
		}
		return nil
	})
}

func click(id chromedp.ID) step { return chromedp.Click(id) }

func fill(id chromedp.ID, text string) step { return chromedp.SetValue(id, text) }

// visit follows an address as a link within the page would.
func visit(fragment string) step {
	return chromedp.Func(func(ctx context.Context, tab *chromedp.Target) error {
		_, err := chromedp.Evaluate[string](fmt.Sprintf("location.hash = %q", fragment))(ctx, tab)
		return err
	})
}

// fits fails if the page is wider than the window. With SCREENSHOTS set to a folder, it saves a picture there.
func fits(name string) step {
	return chromedp.Func(func(ctx context.Context, tab *chromedp.Target) error {
		wider, err := chromedp.Evaluate[bool](`document.documentElement.scrollWidth > innerWidth`)(ctx, tab)
		if err != nil || wider {
			return errors.Join(fmt.Errorf("%s does not fit the window", name), err)
		}
		folder := os.Getenv("SCREENSHOTS")
		if folder == "" {
			return nil
		}
		picture, err := chromedp.FullScreenshot(100)(ctx, tab)
		return errors.Join(err, os.WriteFile(filepath.Join(folder, name+".png"), picture, 0o600))
	})
}

// openBrowser returns a context with one tab, which closes with the test.
func openBrowser(t *testing.T) context.Context {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testkit.Need(t, "chromium")),
		chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return ctx
}

const (
	oneHeap = `def moves(n):
  return [n - t for t in (1, 2) if t <= n]`
	twoHeaps = `def moves(p):
  a, b = p
  return [q for q in [(a - 1, b), (a, b - 1)] if min(q) >= 0]`
	mistaken = `def moves(n):
  return [1 // 0]`
)

func TestThePageInABrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("this starts a browser")
	}
	url, tab := serve(t), openBrowser(t)
	// Each scene goes on from the page as the one before left it.
	scene := func(name string, steps ...step) {
		err := chromedp.Do(tab, steps...)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
	}
	scene("the first page",
		chromedp.EmulateViewport(1280, 800), chromedp.Navigate(url), says("heaps", "20 left"),
		click("why-button"), says("why", "groups of 13, 5, 2"), fits("fibonacci"))
	scene("a move taken back, and a game lost",
		click("take-0-0-2"), says("heaps", "17 left"),
		click("undo"), says("heaps", "20 left"),
		click("take-0-0-19"), says("status", "The solver wins"))
	scene("a game won, the last move by keyboard",
		visit("position=take:1-3+6"), says("why", "period of 4"), fits("matches"),
		click("take-0-0-2"), says("heaps", "3 left"),
		chromedp.Focus(chromedp.ID("take-0-0-3")), chromedp.KeyEvent(kb.Enter), says("status", "You win!"))
	scene("a shared address on a phone",
		chromedp.EmulateViewport(375, 700), chromedp.Navigate(url+"/?shared#position=nim+3+5+9&misere=true"),
		says("how", "cannot move wins"),
		click("why-button"), says("why", "XOR"), fits("nim"))
	scene("a ring",
		visit("position=ring+2+1+3+1+1+4"), says("heaps", "second"), fits("ring"))
	scene("markup in an error",
		fill("position", "<b>nim</b> 3"), chromedp.SendKeys(chromedp.ID("position"), kb.Enter),
		says("error", `unknown game "<b>nim</b>"`))
	scene("the explorer",
		click("show-explore"), says("caption", "0 to 160"),
		click("zoom-in"), says("caption", "40 to 120"), fits("explore"))
	scene("rules of one heap",
		click("show-rules"), fill("source", oneHeap),
		click("find"), says("pattern", "multiples of 3"), fits("rules"))
	scene("a mistake in the rules",
		fill("source", mistaken), click("find"), says("error", "rules.star:2"))
	scene("the pattern of two heaps",
		fill("source", twoHeaps),
		click("find"), says("pattern", "the parity of the sum"), says("rules-numbers", "Losing pairs: (0, 0), (0, 2)"))
	scene("playing two heaps",
		click("play-rules"), says("heaps", "3 left"), says("heaps", "4 left"), fits("pairs"),
		click("take-0-1-1"), says("heaps", "Heap 1: 2 left"), says("heaps", "Heap 2: 3 left"))
}
