package variant

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

func TestScanJudgesAListOfNumbersAsParseDoes(t *testing.T) {
	numbers := []string{"0", "-1", "12.5", "-0.001", "3e-07", "1.5e+10", "2.", "4e", "1E5", "inf", "-inf", "nan"}
	const strays = "0-+.e, \n;)x\""
	random, sound := rand.New(rand.NewPCG(1, 2)), 0
	for range 20_000 {
		items := make([]string, random.IntN(20))
		for i := range items {
			items[i] = numbers[random.IntN(len(numbers)-random.IntN(2)*5)]
		}
		list := []byte(strings.Join(items, ", ") + ")")
		for range random.IntN(3) {
			list[random.IntN(len(list))] = strays[random.IntN(len(strays))]
		}
		text := "PackedFloat32Array(" + string(list)
		skimming, reading := parser{scanner: scanner{src: text}}, parser{scanner: scanner{src: text}, build: true}
		skimming.value()
		reading.value()
		if !reflect.DeepEqual(skimming.scanner, reading.scanner) {
			t.Fatalf("%q: Scan ends at %d with %v, and Parse at %d with %v", text, skimming.at, skimming.err, reading.at, reading.err)
		}
		if reading.err == nil {
			sound++
		}
	}
	if sound < 5000 || sound > 15_000 {
		t.Errorf("%d lists were sound", sound)
	}
}

func TestSkimmingReachesTheLastNumbers(t *testing.T) {
	s := scanner{src: strings.Repeat("1, -2.5, 3e-07, 1.5e+10, ", 100) + "7)"}
	if s.skimNumbers(); len(s.src)-s.at > len(" 1.5e+10, 7)") {
		t.Errorf("it stopped at %.40q", s.src[s.at:])
	}
}
