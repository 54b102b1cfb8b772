package main

import (
	"fmt"
	"slices"

	"github.com/ebreplique/replique/ebreplique"
)

// ware reaches scripts as a dict, with the keys name and price.
type ware struct {
	Name  string
	Price int
}

// shop holds the inventory, in Go. The script lists it, and knows none of it by name.
type shop struct {
	coins      int
	stock, bag []ware
}

func newShop(talk *ebreplique.Plugin) *shop {
	s := &shop{coins: 12, stock: []ware{{"Oak staff", 7}, {"Honey bun", 2}, {"Rope", 3}, {"Silver sword", 40}}}
	talk.Function("stock", func() []ware { return s.stock })
	talk.Function("coins", func() int { return s.coins })
	talk.Command("buy", s.buy)
	talk.Command("earn", func(coins int) { s.coins += coins })
	return s
}

func (s *shop) buy(bought ware) error {
	at := slices.Index(s.stock, bought)
	if at < 0 || bought.Price > s.coins {
		return fmt.Errorf("%s cannot be bought", bought.Name)
	}
	s.coins -= bought.Price
	s.stock = slices.Delete(s.stock, at, at+1)
	s.bag = append(s.bag, bought)
	return nil
}

func (s *shop) holds(name string) bool {
	return slices.ContainsFunc(s.bag, func(w ware) bool { return w.Name == name })
}

func (s *shop) bagText() (text string) {
	for _, w := range s.bag {
		text += ", " + w.Name
	}
	return text
}
