"""What builders make of a structure besides a picture: a list of materials, a build guide and a 3D model."""
