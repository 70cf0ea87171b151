from tests.support.studio import path_type, studio  # noqa: F401
