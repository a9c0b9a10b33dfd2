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
	return chromedp.Func(func(ctx context.Context, tab *chromedp.Target) error {
		_, err := chromedp.PollFunction[bool](`(id, text) => { const e = document.getElementById(id); return e.checkVisibility() && e.textContent.includes(text) }`,
			chromedp.WithPollingArgs(id, text), chromedp.WithPollingTimeout(20*time.Second))(ctx, tab)
		if err != nil {
			return fmt.Errorf("#%s does not say %q: %w", id, text, err)
		}
		return nil
	})
}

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
		if folder := os.Getenv("SCREENSHOTS"); folder != "" {
			picture, err := chromedp.FullScreenshot(100)(ctx, tab)
			return errors.Join(err, os.WriteFile(filepath.Join(folder, name+".png"), picture, 0o600))
		}
		return nil
	})
}

func TestThePageInABrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("this starts a browser")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testkit.Need(t, "chromium")), chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	url := serve(t)
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	defer cancel()
	ctx, cancel = chromedp.NewContext(ctx)
	defer cancel()
	click := func(id chromedp.ID) step { return chromedp.Click(id) }
	for i, steps := range [][]step{
		{chromedp.EmulateViewport(1280, 800), chromedp.Navigate(url), says("heaps", "20 left"), click("why-button"), says("why", "groups of 13, 5, 2"), fits("fibonacci")},
		// A whole game, the last move by keyboard.
		{click("take-0-0-2"), says("heaps", "17 left"), click("undo"), says("heaps", "20 left"), click("take-0-0-19"), says("status", "The solver wins")},
		{visit("position=take:1-3+6"), says("why", "period of 4"), fits("matches"), click("take-0-0-2"), says("heaps", "3 left"),
			chromedp.Focus(chromedp.ID("take-0-0-3")), chromedp.KeyEvent(kb.Enter), says("status", "You win!")},
		{chromedp.EmulateViewport(375, 700), chromedp.Navigate(url + "/?shared#position=nim+3+5+9&misere=true"), says("how", "cannot move wins"), click("why-button"), says("why", "XOR"), fits("nim")},
		{visit("position=ring+2+1+3+1+1+4"), says("heaps", "second"), fits("ring")},
		{chromedp.SetValue(chromedp.ID("position"), "<b>nim</b> 3"), chromedp.SendKeys(chromedp.ID("position"), kb.Enter), says("error", `unknown game "<b>nim</b>"`)},
		{click("show-explore"), says("caption", "0 to 160"), click("zoom-in"), says("caption", "40 to 120"), fits("explore")},
		{click("show-rules"), chromedp.SetValue(chromedp.ID("source"), "def moves(n):\n  return [n - t for t in (1, 2) if t <= n]"), click("find"), says("pattern", "multiples of 3"), fits("rules")},
		{chromedp.SetValue(chromedp.ID("source"), "def moves(n):\n  return [1 // 0]"), click("find"), says("error", "rules.star:2")},
	} {
		if err := chromedp.Do(ctx, steps...); err != nil {
			t.Fatalf("step %d: %v", i, err)
		}
	}
}
