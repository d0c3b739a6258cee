package classdb

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// Build makes the model that Decode reads, from a survey of each of the API's subjects. The same
// input gives the same bytes.
func Build(version string, api *API, surveys map[string]Survey) ([]byte, error) {
	properties := map[string][]propertyRecord{}
	for _, class := range api.inOrder {
		// After an error a GDScript function returns an empty value, and its caller goes on.
		if slices.ContainsFunc(surveys[class.Name].Properties, func(p surveyedProperty) bool { return p.Name == "" }) {
			return nil, fmt.Errorf("the dump script failed on class %s", class.Name)
		}
		properties[class.Name] = api.propertyRecords(class, surveys[class.Name])
	}
	var body bytes.Buffer
	encoder := json.NewEncoder(&body)
	encoder.SetEscapeHTML(false)
	for _, name := range slices.Sorted(maps.Keys(api.classes)) {
		class := api.classes[name]
		record := class.record()
		record.Properties = properties[name]
		for ancestor := class.parent; ancestor != nil; ancestor = ancestor.parent {
			if shorter := compress(properties[name], properties[ancestor.Name]); len(shorter) < len(record.Properties) {
				record.Like, record.Properties = ancestor.Name, shorter
			}
		}
		record.Parents = parentRecords(surveys[name], freshInTree(class, properties[name]))
		body.WriteString(name + " ")
		if err := encoder.Encode(record); err != nil {
			return nil, fmt.Errorf("class %s: %w", name, err)
		}
	}
	return append([]byte(header(version, body.Bytes())+"\n"), body.Bytes()...), nil
}

func (c *apiClass) record() classRecord {
	var signals, methods []string
	for _, signal := range c.Signals {
		signals = append(signals, signal.Name)
	}
	for _, method := range c.Methods {
		methods = append(methods, method.Name)
	}
	if c.Name == "Object" {
		methods = append(methods, "free") // Object.call handles it, so no list has it.
	}
	enums := map[string]string{}
	for _, enum := range append([]apiEnum{{Values: c.Constants}}, c.Enums...) {
		var constants []string
		for _, constant := range enum.Values {
			constants = append(constants, fmt.Sprintf("%s=%d", constant.Name, constant.Value))
		}
		if constants != nil {
			enums[enum.Name] = strings.Join(constants, " ")
		}
	}
	return classRecord{Parent: c.Inherits, Instantiable: c.inGame(), Signals: words(signals), Methods: words(methods), Enums: enums}
}

func parentRecords(survey Survey, inTree []fieldRecord) map[string]parentRecord {
	parents := map[string]parentRecord{}
	for class, record := range survey.Parents {
		if record.Fresh = slices.Concat(record.Fresh, inTree); class != "" || len(record.Fresh) > 0 {
			parents[class] = record
		}
	}
	return parents
}

// compress replaces each run of properties that is the same as in an ancestor with a reference.
func compress(own, inherited []propertyRecord) []propertyRecord {
	places := make(map[string]int, len(inherited))
	for i, record := range inherited {
		places[record.Name] = i
	}
	var records []propertyRecord
	var run []int
	for _, record := range own {
		switch i, ok := places[record.Name]; {
		case !ok || !reflect.DeepEqual(record, inherited[i]):
			run = nil
			records = append(records, record)
		case run != nil && run[1] == i:
			run[1]++
		default:
			run = []int{i, i + 1}
			records = append(records, propertyRecord{Inherit: run})
		}
	}
	return records
}

func words(names []string) string {
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), " ")
}
