# A resource is the text of a read tool. The variables of its URI are the tool's arguments.
x-resources:
  project:
    uri: godot://project
    tool: project.info.get
    description: The project's name, Godot version, main scene, autoloads, input actions and file counts.
  scene:
    uri: godot://scene/{+path}
    tool: scene.tree.get
    description: The outline of a scene, by its path from res://.
  class:
    uri: godot://class/{class}
    tool: docs.get
    description: The reference of a class of this Godot build, or of the project.

# In a prompt's text, {name} is an argument, and `name` a tool. It is offered where its tools' profile is.
x-prompts:
  build_scene:
    description: Build or change a scene.
    arguments: {goal: What the scene should be or do.}
    text: |-
      Build this in the Godot project: {goal}

      1. Look first: `project_info_get`, and `scene_tree_get` on the scenes that it touches. Follow the project's names and folders, and look up any API that you are unsure of with `docs_get`.
      2. Make each scene with one `scene_create` or `scene_batch_apply` that holds all of its operations. Read the notes in the result.
      3. Write scripts with `script_create` and `script_patch`, and run `script_check` on them.
      4. Say what changed, with each transactionId, so that `journal_revert` can undo it.
  fix_problems:
    description: Find and fix what is broken in the project.
    arguments: {}
    text: |-
      Find and fix what is broken in the Godot project.

      1. Run `project_check`. For each problem, read the file, and see with `project_references_get` what depends on it.
      2. Fix the cause with the smallest change. Move files only with `file_move`, so that references follow. Ask before you delete anything.
      3. Check again until it is clean, and say what is left and why.
  play_test:
    description: Play the game to check a behaviour, and keep the playthrough as a test.
    arguments: {behaviour: What should happen in the game.}
    text: |-
      Check this by playing the Godot game: {behaviour}

      1. `game_start` with a seed. The game is frozen between calls.
      2. Find the nodes with `game_tree_get`. Drive it with `game_step`, watching the values that would prove the behaviour, and read the errors that it returns.
      3. Look at a `game_screenshot` if appearance matters.
      4. If it fails, fix the cause and play again. Once it holds, keep it with `playtest_save`, then `game_stop`.
