"""The one loop that joins the camera, the buttons, the rules and the voice.

`facade.py` has `Companion`, which is all that outsiders use. Start reading at `running/loop.py`, then
`services/scene.py` for what the loop asks of a scene, and `scenes/playing.py` for the game itself.
"""
