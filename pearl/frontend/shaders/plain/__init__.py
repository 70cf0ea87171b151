"""GLSL as people write it for OpenGL, translated into the strict dialect. Each step is from text to text.

- `spelling` replaces the words that the two differ in.
- `samplers` takes samplers out of arrays and structs.
- `uniforms` gathers loose uniforms into a block.
- `varyings` gives out locations, and joins the stages by name.
- `inference` runs those steps, and fills in the pipeline's fields from what they find.
"""
