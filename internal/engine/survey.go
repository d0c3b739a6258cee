package engine

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"godot-mcp/addon"
	"godot-mcp/internal/classdb"
)

// hazards are the properties, by the class that has them, that are known to crash or hang Godot when
// set on a bare object, or to reach a device. Those of another build are found by dying of them.
var hazards = map[string][]string{
	"CameraTexture": {"camera_feed_id", "camera_is_active"},
}

// needEditorWindow are the properties whose setter, under --editor, crashes without the editor's
// interface. They are safe in any other Godot.
var needEditorWindow = map[string][]string{
	"OccluderInstance3D": {"occluder"},
}

const (
	startTimeout = time.Minute
	// A step takes some milliseconds, and the longest well under a second.
	stepTimeout = 15 * time.Second
	mostDeaths  = 40
)

// request is one line to addon/classdump/main.gd.
type request struct {
	Class       string   `json:"class"`
	Instantiate bool     `json:"instantiate"`
	Probe       bool     `json:"probe"`
	Avoid       []string `json:"avoid"`
}

// death is a crash or a hang, after the step that the script last announced.
type death struct{ step, stderr string }

func (d *death) Error() string { return fmt.Sprintf("Godot died after %q: %s", d.step, d.stderr) }

// surveyor runs the dump script, and starts it again when a probe has killed it.
type surveyor struct {
	godot   Godot
	private *private
	output  *bufio.Reader
	deaths  int
	// learnt is like hazards.
	learnt map[string][]string
}

func (g Godot) surveyAll(ctx context.Context, subjects []classdb.Subject) (map[string]classdb.Survey, error) {
	s := &surveyor{godot: g, learnt: map[string][]string{}}
	defer s.stop()
	surveys := map[string]classdb.Survey{}
	for _, subject := range subjects {
		survey, err := s.survey(ctx, subject)
		if err != nil {
			return nil, err
		}
		surveys[subject.Lineage[0]] = survey
	}
	return surveys, nil
}

// survey asks for less after each death: not that property, then no probes, then no object at all.
func (s *surveyor) survey(ctx context.Context, subject classdb.Subject) (classdb.Survey, error) {
	r := request{Class: subject.Lineage[0], Instantiate: subject.Saveable, Probe: subject.Saveable}
	for {
		unsafe := inherited(subject, hazards, s.learnt)
		r.Avoid = append(inherited(subject, needEditorWindow), unsafe...)
		if err := s.start(ctx); err != nil {
			return classdb.Survey{}, err
		}
		survey, err := s.ask(r)
		died, ok := errors.AsType[*death](err)
		if !ok || !r.Instantiate || s.deaths == mostDeaths {
			survey.Unsafe = unsafe
			return survey, err
		}
		s.deaths++
		if property, setting := strings.CutPrefix(died.step, "@set "); setting {
			s.learnt[r.Class] = append(s.learnt[r.Class], property)
		} else {
			r.Instantiate, r.Probe = r.Probe, false
		}
	}
}

func inherited(subject classdb.Subject, tables ...map[string][]string) []string {
	properties := []string{}
	for _, table := range tables {
		for _, class := range subject.Lineage {
			properties = append(properties, table[class]...)
		}
	}
	return properties
}

func (s *surveyor) ask(r request) (classdb.Survey, error) {
	// If Godot is gone, reading says so.
	_ = json.NewEncoder(s.private.stdin).Encode(r)
	answer, err := s.await("@class ", stepTimeout)
	if err != nil {
		return classdb.Survey{}, err
	}
	var survey classdb.Survey
	if err := json.Unmarshal([]byte(answer), &survey); err != nil {
		return survey, fmt.Errorf("the survey of %s: %w", r.Class, err)
	}
	return survey, nil
}

func (s *surveyor) start(ctx context.Context) (err error) {
	if s.private != nil {
		return nil
	}
	s.private, err = s.godot.startPrivate(ctx, addon.ClassDump, "--editor", "--disable-crash-handler", "--script", "res://classdump/main.gd")
	if err != nil {
		return err
	}
	s.output = bufio.NewReader(s.private.stdout)
	_, err = s.await("@ready", startTimeout)
	return err
}

// await returns the rest of the next line with the prefix. Each step before it may take the patience.
func (s *surveyor) await(prefix string, patience time.Duration) (string, error) {
	watchdog := time.AfterFunc(patience, s.private.kill)
	defer watchdog.Stop()
	step := "its start"
	for {
		line, err := s.output.ReadString('\n')
		if err != nil {
			stderr := &s.private.stderr
			s.stop()
			return "", &death{step, stderr.String()}
		}
		if rest, ok := strings.CutPrefix(line, prefix); ok {
			return rest, nil
		}
		if strings.HasPrefix(line, "@") {
			step = strings.TrimSpace(line)
			watchdog.Reset(patience)
		}
	}
}

func (s *surveyor) stop() {
	if s.private != nil {
		s.private.stop()
		s.private = nil
	}
}
