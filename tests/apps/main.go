// Reads a bundle into the generated types, and prints it again or else some values of one entry.
// usage: main BUNDLE [KIND ID FIELD]
package main

import (
	"encoding/json"
	"log"
	"os"
)

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	data, err := os.ReadFile(os.Args[1])
	must(err)
	bundle, err := UnmarshalBundle(data)
	must(err)
	out := json.NewEncoder(os.Stdout)
	if len(os.Args) == 2 {
		must(out.Encode(&bundle))
		return
	}
	entry := bundle.Entries[os.Args[2]][os.Args[3]]
	var name string = entry.Name
	var field int64 = *entry.Fields[os.Args[4]].Integer
	tree := (*entry.Requires)[0].Holds.Tree.UnionArray
	must(out.Encode([]any{name, field, *tree[0].String, *tree[1].UnionArray[2].String}))
}
