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

# In a prompt's text, {name} is an argument, and `name` a tool. It is offered where its tools' profile is.
x-prompts:
  build_scene:
    description: Build or change a scene.
    arguments: {goal: What the scene should be or do.}
    text: |-
      Build this in the Godot project: {goal}

      1. Look first: `project_info_get`, and `scene_tree_get` on the scenes that it touches. Follow the project's names and folders.
      2. Make each scene with one `scene_create` or `scene_batch_apply` that holds all of its operations. Read the notes in the result.
      3. Say what changed, with each transactionId, so that `journal_revert` can undo it.
