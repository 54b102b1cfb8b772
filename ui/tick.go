package ui

import "github.com/ebreplique/replique/internal/base/tickrate"

func init() { tickrate.Seconds = tickSeconds }
