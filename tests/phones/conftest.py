from tests.virtual.conftest import drawn_boards, share_drawn_boards  # noqa: F401
