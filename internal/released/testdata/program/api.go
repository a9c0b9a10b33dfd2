package main

import (
	"context"
	"iter"
	"math/big"

	"example.com/takeaway"
)

// The exact type of each function and method.
var (
	_ func(string) (takeaway.Game, error)                      = takeaway.ParseGame
	_ func(string) (takeaway.Position, error)                  = takeaway.ParsePosition
	_ func(string, int, takeaway.Rules) (takeaway.Game, error) = takeaway.NewGame
	_ func(context.Context, takeaway.Limits) context.Context   = takeaway.WithLimits

	_ func(context.Context, takeaway.Position, takeaway.Options) (takeaway.Answer, error)     = takeaway.Solve
	_ func(takeaway.Position, takeaway.Options) ([]takeaway.Player, error)                    = takeaway.SolveRing
	_ func(context.Context, takeaway.Game, takeaway.PeriodOptions) (takeaway.Period, error)   = takeaway.FindPeriod
	_ func(context.Context, takeaway.Game, takeaway.GuessOptions) ([]takeaway.Pattern, error) = takeaway.Guess
	_ func(context.Context, takeaway.Game, *big.Int, *big.Int) iter.Seq2[*big.Int, error]     = takeaway.Values

	_ func(
		context.Context, takeaway.Game, *big.Int, *big.Int, takeaway.LosingOptions,
	) iter.Seq2[[]*big.Int, error] = takeaway.Losing

	_ func(takeaway.Game) string                                   = takeaway.Game.String
	_ func(takeaway.Game, ...*big.Int) (takeaway.Position, error)  = takeaway.Game.Position
	_ func(takeaway.Position) string                               = takeaway.Position.String
	_ func(takeaway.Position, takeaway.Position) takeaway.Position = takeaway.Position.Plus
	_ func(takeaway.Move) string                                   = takeaway.Move.String
	_ func(takeaway.Move) takeaway.Position                        = takeaway.Move.To
	_ func(takeaway.Rules, []int) []takeaway.Option                = takeaway.Rules.Moves
	_ func(takeaway.RulesFunc, []int) []takeaway.Option            = takeaway.RulesFunc.Moves
)

// The types that are not structs, the constants and the variables.
var (
	_ [][]int                       = takeaway.Option{}
	_ func([]int) []takeaway.Option = takeaway.RulesFunc(nil)
	_ takeaway.Rules                = interface{ Moves([]int) []takeaway.Option }(nil)

	_ = are[takeaway.Basis](new(takeaway.Proven), new(takeaway.Computed), new(takeaway.Conjectured))
	_ = are[takeaway.Player](new(takeaway.First), new(takeaway.Second))
	_ = are[error](&takeaway.ErrInvalid, &takeaway.ErrTooLarge, &takeaway.ErrUndecided)
)

const (
	_       = string(takeaway.Proven+takeaway.Computed+takeaway.Conjectured) + string(takeaway.First+takeaway.Second)
	_ uint8 = takeaway.AnyHeaps // it has no type
)

// are compiles only if each variable has just the type T.
func are[T any](...*T) bool { return true }

func _(limits takeaway.Limits, o takeaway.Options, a takeaway.Answer, m takeaway.Move) {
	are[int64](&limits.Memory)
	are[int](&limits.Threads, &limits.Reach, &o.MaxMoves, &m.Part, &m.Heap)
	are[string](&limits.Checkpoint, &a.Reason)
	are[bool](&o.Misere, &o.Conjecture, &o.All, &o.Explain, &o.Value, &a.Truncated)
	are[takeaway.Player](&a.Winner)
	are[takeaway.Basis](&a.Basis)
	are[*big.Int](&a.Value, &m.Take)
	are[[]*big.Int](&m.Takes, &m.Left)
	are[[]takeaway.Move](&a.Moves)
	are[[]string](&a.Explanation)
}

func _(period takeaway.Period, pattern takeaway.Pattern) {
	are[*big.Int](&period.Preperiod, &period.Length, &period.Saltus)
	are[takeaway.Basis](&period.Basis, &pattern.Basis)
	are[string](&period.Proof, &period.Rule, &pattern.Rule)
	are[bool](&pattern.Values)
	are[int](&pattern.Seen, &pattern.Tested)
}

func _(period takeaway.PeriodOptions, losing takeaway.LosingOptions, guess takeaway.GuessOptions) {
	are[bool](&period.Outcomes, &period.Misere, &losing.Misere, &guess.Misere)
}
