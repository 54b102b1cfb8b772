package recipes

import (
	"slices"
	"testing"

	"github.com/ebreplique/replique/ebreplique"
)

type ware struct {
	Name  string
	Price int
}

type shop struct {
	Coins      int
	Stock, Bag []ware
}

func newShop(talk *ebreplique.Plugin) *shop {
	s := &shop{Coins: 10, Stock: []ware{{"rope", 3}, {"lamp", 6}, {"sword", 40}}}
	ebreplique.State(talk, "shop", s, nil)
	talk.Function("coins", func() int { return s.Coins })
	talk.Function("stock", func() []ware { return s.Stock })
	talk.Command("buy", func(bought ware) {
		s.Coins -= bought.Price
		s.Stock = slices.DeleteFunc(s.Stock, func(w ware) bool { return w == bought })
		s.Bag = append(s.Bag, bought)
	})
	return s
}

func TestTheShopSellsWhatItHasAndIsSaved(t *testing.T) {
	g := newGame(t, "shop.rep", nil)
	s := newShop(g.talk)
	g.talk.Attach(nil, "shop.rep", nil).Start("start")
	g.reads("You have 10 coins. What will it be?")
	before := g.save()
	g.picks("The lamp, for 6")
	g.reads("You have 4 coins. What will it be?")
	g.picks("The sword, for 40")
	g.reads("Not with that purse.")
	if !slices.Equal(s.Bag, []ware{{"lamp", 6}}) || len(s.Stock) != 2 {
		t.Errorf("after one sale the shop is %v", s)
	}
	g.load(before)
	g.reads("You have 10 coins. What will it be?")
	if len(s.Bag) != 0 || len(s.Stock) != 3 {
		t.Errorf("after a load the shop is %v", s)
	}
}
