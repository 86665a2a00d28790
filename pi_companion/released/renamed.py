"""Where each released name now lives, as `module:name`. Paths are within `pi_companion`."""

NAMES: dict[str, str] = {
    # companion, rules, narration, kit, cli and web
    "cli.assembly:Rig": "released.rig:Rig",
    "cli.assembly:stepped_companion": "companion.stepped:stepped_companion",
    "companion.ending:Ending": "released.stage:Ending",
    "companion.eyes:Eyes": "companion.vision_thread:CameraSight",
    "companion.faults:FaultWatch": "released.stage:FaultWatch",
    "companion.lobby:CarryOn": "released.stage:CarryOn",
    "companion.lobby:Lobby": "released.stage:Lobby",
    "companion.lobby:new_record": "released.stage:new_record",
    "companion.lobby:scene_for": "released.stage:scene_for",
    "companion.lookout:Lookout": "released.stage:Lookout",
    "companion.loop:Companion": "companion.facade:Companion",
    "companion.loop:DOUBLE_TAP_SECONDS": "companion.buttons:DOUBLE_TAP_SECONDS",
    "companion.loop:TAPPED_REPEATEDLY": "companion.buttons:TAPPED_REPEATEDLY",
    "companion.loop:Paused": "released.stage:Paused",
    "companion.loop:REMINDER_SECONDS": "companion.activity:REMINDER_SECONDS",
    "companion.menu:Goodbye": "released.stage:Goodbye",
    "companion.menu:Menu": "released.stage:Menu",
    "companion.menu:Volume": "released.stage:Volume",
    "companion.picker:Picker": "released.stage:Picker",
    "companion.playing:Playing": "released.stage:Playing",
    "companion.playing:SHORTEST_THROW_SECONDS": "companion.in_game.throws:SHORTEST_THROW_SECONDS",
    "companion.question:Question": "released.stage:Question",
    "companion.seating:ask_who_plays": "released.stage:ask_who_plays",
    "companion.seating:set_younger": "released.stage:set_younger",
    "companion.sketch:LEADS_ELSEWHERE": "released.drafts:LEADS_ELSEWHERE",
    "companion.sketch:LONGEST_SHIFT": "companion.board_draft:LONGEST_SHIFT_BY_EAR",
    "companion.sketch:Sketch": "released.drafts:Sketch",
    "companion.stage:Prompt": "companion.scene:Prompt",
    "companion.stage:Scene": "released.stage:Scene",
    "companion.stage:Stage": "released.stage:Stage",
    "companion.teaching:Teaching": "released.stage:Teaching",
    "companion.teaching:teach_by_voice": "released.stage:teach_by_voice",
    "companion.usher:FURTHEST_TO_COUNT": "narration.directions:FURTHEST_TO_COUNT",
    "companion.usher:HELP": "released.stage:HELP",
    "companion.usher:Usher": "released.stage:Usher",
    "companion.welcome:Welcome": "released.stage:Welcome",
    "kit.art.symbols:faint_die_face": "released.badges:faint_die_face",
    "kit.parts:FORM_STEPS": "released.badges:FORM_STEPS",
    "kit.sheets.cutouts:badges_sheet": "released.badges:badges_sheet",
    "kit.scenes.castle:draw_castle_board": "released.kit:draw_castle_board",
    "kit.scenes.ladders:draw_ladders_board": "released.kit:draw_ladders_board",
    "kit.scenes.wood:draw_wood_board": "released.kit:draw_wood_board",
    "kit.scenes.stage:Stage": "kit.scenes.board_painter:BoardPainter",
    "rules.board:Sheet": "rules.board:BoardSheet",
    "rules.model:ROLLS": "released.games:ROLLS",
    "rules.race:FINISHES": "rules.race_board:FINISHES",
    "rules.race:MAX_MISSED_TURNS": "rules.race_board:MAX_MISSED_TURNS",
    "vision.cards:MARKED": "released.games:MARKED",
    "vision.cards:marker_cells": "released.games:marker_cells",
    "vision.cards:read_card": "released.games:read_card",
    "web.door:Door": "web.auth.pairing_routes:PairingRoutes",
    "web.workbench:Photo": "web.draft_folder:Photo",
    "web.workbench:Shown": "web.draft_folder:Shown",
    "web.workbench:Workbench": "web.draft_store:DraftStore",
    "web.plan:Plan": "released.drafts:Plan",
    "web.plan:Spot": "released.drafts:Spot",
    # store, speech, devices and virtual
    "companion.settings:load_settings": "store.settings_file:load_settings",
    "companion.settings:save_settings": "store.settings_file:save_settings",
    "cli.play_order:Order": "cli.play_options:PlayOptions",
    "companion.shelf_file:Parcel": "store.board_archive:ExportedTable",
    "devices.audio.studio:Studio": "speech.renderer:Renderer",
    "storage:NewerFormatError": "errors:NewerFormatError",
    "virtual.die:Pose": "virtual.die:DiePose",
    "virtual.speaker:Clip": "devices.audio.page_speaker:PageSound",
    "virtual.table:Scene": "virtual.table:Arrangement",
    # vision
    "vision.alignment:Pose": "vision.board.pose:Pose",
    "vision.changes:Changes": "released.vision:Changes",
    "vision.chart:Features": "vision.board.features:Features",
    "vision.colours:distance_from_drab": "released.vision:distance_from_drab",
    "vision.colours:main_colour": "released.vision:main_colour",
    "vision.colours:too_alike": "released.vision:too_alike",
    "vision.dice.networks:Floats": "vision.network:Floats",
    "vision.dice.networks:Network": "vision.network:Network",
    "vision.motion:Patch": "vision.patch:Patch",
    "vision.pieces:Look": "vision.pieces.looks:Look",
    "vision.pieces:foot_of": "vision.pieces.colour_patches:foot_of",
}
"""Functions, classes and constants, by the module path and name that they were released with.

A name that merely went along with its module needs no row. A retired one points to an alias in this package.
"""

MEMBERS: dict[str, str] = {
    # companion, rules, narration, kit, cli and web
    "companion.announcer:Announcer.drop": "released.stage:drop",
    "companion.announcer:Announcer.drop_chatter": "companion.announcer:Announcer.note_input",
    "companion.announcer:Announcer.drop_everything": "companion.announcer:Announcer.interrupt",
    "companion.scene:Scene.stage": "released.stage:stage",
    "companion.scenes.playing:Playing.attach": "released.stage:attach",
    "companion.stepped:Stepped.eyes": "companion.stepped:Stepped.sight",
    "rules.model:Game.choices": "released.games:choices",
    "rules.model:Game.questions": "released.games:questions",
    # store, speech, devices and virtual
    "cli.assembly:LiveCompanion.studio": "cli.assembly:LiveCompanion.renderer",
    # vision
}
"""Methods and properties that a class has lost, as `module:Class.member`, by where the class is *today*.

Each points to its successor, `module:Class.member`, or to a function or property in this package.
"""
