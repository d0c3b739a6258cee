package tools

import (
	"context"

	"godot-mcp/gen/api"
	"godot-mcp/internal/game"
	"godot-mcp/internal/playtest"
)

func (h *Handlers) GameStart(ctx context.Context, in *api.GameStartInput) (*api.GameStartResult, error) {
	return read(ctx, h, game.Start, in)
}

func (h *Handlers) GameStep(ctx context.Context, in *api.GameStepInput) (*api.GameStepResult, error) {
	return read(ctx, h, game.Step, in)
}

func (h *Handlers) GameTreeGet(ctx context.Context, in *api.GameTreeGetInput) (*api.GameTreeGetResult, error) {
	return read(ctx, h, game.Tree, in)
}

func (h *Handlers) GameNodePatch(ctx context.Context, in *api.GameNodePatchInput) (*api.GameNodePatchResult, error) {
	return read(ctx, h, game.Patch, in)
}

func (h *Handlers) GameScreenshot(ctx context.Context, in *api.GameScreenshotInput) (*api.PictureResult, error) {
	return read(ctx, h, game.Screenshot, in)
}

func (h *Handlers) SceneScreenshot(ctx context.Context, in *api.SceneScreenshotInput) (*api.PictureResult, error) {
	return read(ctx, h, game.SceneScreenshot, in)
}

func (h *Handlers) GameLogsGet(ctx context.Context, in *api.GameLogsGetInput) (*api.GameLogsGetResult, error) {
	return read(ctx, h, game.Logs, in)
}

func (h *Handlers) GameStop(ctx context.Context, in *api.GameStopInput) (*api.GameStopResult, error) {
	return read(ctx, h, game.Stop, in)
}

func (h *Handlers) PlaytestSave(ctx context.Context, in *api.PlaytestSaveInput) (*api.WriteResult, error) {
	return write(ctx, h, playtest.Save, in)
}

func (h *Handlers) PlaytestRun(ctx context.Context, in *api.PlaytestRunInput) (*api.PlaytestRunResult, error) {
	return read(ctx, h, playtest.Run, in)
}
