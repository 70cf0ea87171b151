"""The one table of validation rules, and the limits that are the same on every device."""

from enum import Enum, unique

from pearl.api.errors import ValidationError

ALIGNMENT = 4
MAX_COLOR_TARGETS = 8
MAX_VERTEX_ATTRIBUTES = 16
MAX_VERTEX_BUFFERS = 8
MAX_VERTEX_STRIDE = 2048
MULTISAMPLES = 4


@unique
class Rule(Enum):
    """A way to break the API's contract: the text of the fault, and of its mend."""

    def __init__(self, fault: str, mend: str) -> None:
        self.id = self.name.lower().replace("_", "-")
        self.fault = fault
        self.mend = mend

    def error(self, call: str, /, **values: object) -> ValidationError:
        """The error to raise when `call` breaks this rule with these values."""
        return ValidationError(self.id, f"{call}: " + f"{self.fault}. {self.mend}.".format(**values))

    # Vertex formats and pipelines
    VERTEX_STRIDE = (
        "the stride is {stride} bytes, and must be a multiple of 4 from 4 to {limit}",
        "Pad the vertex, or let VertexFormat.of lay it out",
    )
    VERTEX_FORMAT = 'attribute "{name}" is {format}, which not every backend can read', "Use {padded}"
    VERTEX_ELEMENT_OFFSET = (
        'attribute "{name}" takes {size} bytes at offset {offset}, but must start on a multiple of '
        "{alignment} and fit the stride of {stride}",
        "Move it, or let VertexFormat.of lay the vertex out",
    )
    PIPELINE_INCOMPLETE = "no {field} was given", "Set it on the builder or in a snippet"
    PIPELINE_TARGET_COUNT = (
        "there are {count} colour targets; the most is {limit}, and without a depth state the least is 1",
        "Split the work between passes, or give the pipeline something to write",
    )
    PIPELINE_TARGET_FORMAT = (
        "colour target {index} is {format}, which not every backend can draw colour into",
        "Use an 8-bit UNORM, an integer or a float format of 1, 2 or 4 channels",
    )
    PIPELINE_ONE_BLEND = (
        "the colour targets have {count} different blend functions, but the device lacks independent_blend",
        "Give every blended target the same one",
    )
    PIPELINE_ATTRIBUTE_COUNT = (
        "there are {count} vertex attributes, and the most is {limit}",
        "Pack some together",
    )
    PIPELINE_VERTEX_BUFFER_COUNT = (
        "there are {count} vertex bindings, and the most is {limit}",
        "Interleave some in one buffer",
    )
    PIPELINE_DUPLICATE_NAME = '"{name}" is declared {count} times', "Rename or drop all but one"
    PIPELINE_BLEND_FORMAT = (
        "colour target {index} blends, which this device cannot do in {format}",
        "Drop the blend function, or use an 8-bit UNORM or 16-bit float format",
    )
    PIPELINE_TEXEL_FORMAT = (
        'texel buffer "{name}" has the format {format}, which not every backend can read',
        "Use an 8-bit UNORM, an integer or a float format of 1, 2 or 4 channels",
    )

    # Every call
    ARGUMENT_TYPE = "{name} is {value}, but must be {expected}", "{mend}"
    ARGUMENT_RANGE = "{name} is {value}, but must be from {least} to {most}", "Bring it into that range"
    DEVICE_CLOSED = 'the device "{label}" is closed', "Create another"
    DEVICE_THREAD = (
        'thread "{thread}" called a device that belongs to thread "{owner}"',
        "Hand the work to that thread; only prepare_pipeline runs elsewhere",
    )
    DEVICE_FORKED = (
        "the device belongs to process {owner}, and process {process} is a fork of it",
        'Start processes with the "spawn" method, and create a device in each',
    )
    FEATURE_MISSING = (
        'the device "{label}" lacks the feature {feature}',
        "Look at device.info first, and take another path without it",
    )
    RESOURCE_CLOSED = '{kind} "{label}" is closed', "Close it after its last use"
    RESOURCE_DEVICE = '{kind} "{label}" belongs to another device', "Create one on this device"

    # Buffers
    ALLOCATION_SIZE = '"{label}" needs {size} bytes, but must take from 1 to {limit}', "Resize or split it"
    BUFFER_USAGE = 'buffer "{label}" has the usage {usage}, but needs {needed}', "Create it with that usage"
    BUFFER_USAGE_MAPPED = (
        'buffer "{label}" asks for both MAP_WRITE and COPY_DST',
        "Keep MAP_WRITE to write it by mapping, or COPY_DST to write it with the encoder",
    )
    BUFFER_RANGE = (
        '{size} bytes at offset {offset} do not lie within the {limit} of "{label}"',
        "Use a larger buffer or slice, or fewer bytes",
    )
    BUFFER_ALIGNMENT = (
        'the {name} in buffer "{label}" is {value}, which is not a multiple of {alignment}',
        "Align or pad the data",
    )
    BUFFER_COPY_SAME = 'buffer "{label}" is both source and destination', "Copy by way of another buffer"
    MAPPING_CLOSED = 'this view of buffer "{label}" is closed', "Map the buffer again"
    TRANSIENT_EXPIRED = (
        "the slice is transient memory from before submit {submit}",
        "Upload it again each frame, or keep it in a buffer of its own",
    )

    # Textures and samplers
    TEXTURE_SIZE = (
        'texture "{label}" is {width}×{height}, but each side must be from 1 to {limit}',
        "Resize it, or split it into tiles",
    )
    TEXTURE_FORMAT = 'texture "{label}" is {format}, which not every backend has', "Use {instead}"
    TEXTURE_NOT_RENDERABLE = (
        'texture "{label}" is a RENDER_ATTACHMENT, but not every backend can draw into {format}',
        "Use a UNORM or float format",
    )
    TEXTURE_CUBE = (
        'cube "{label}" is {width}×{height} {format} with the usage {usage}, '
        "but must be square, and without the feature layer_views of colour and no RENDER_ATTACHMENT",
        "Make it square; without the feature, draw into a 2D texture and copy it to a face",
    )
    TEXTURE_SHAPE = 'texture "{label}" asks for both {one} and {other}', "Keep one of them"
    TEXTURE_MULTISAMPLED = (
        'texture "{label}" is {format} with {samples} samples and the usage {usage}, but only a plain '
        "RENDER_ATTACHMENT of depth, 8-bit UNORM, sRGB or 16-bit float can have more than 1, and then 4",
        "Draw into such a one, and resolve it into the texture that is sampled or read",
    )
    TEXTURE_VIEW_LAYER = (
        'texture "{label}" is {shape}, but only a cube or an array has a view of one layer',
        "View the whole of it, or copy the slice to a 2D texture",
    )
    TEXTURE_DATA_TYPE = (
        'the data is {dtype}, but "{label}" in {format} holds {needed}',
        "Convert the values to {needed}, or pass data.tobytes() if the bits are already right",
    )
    MIPMAP_FORMAT = (
        'texture "{label}" is {format}, which this device cannot both filter and draw into',
        "Write its levels yourself, or use an 8-bit UNORM, sRGB or 16-bit float format",
    )
    TEXTURE_USAGE = 'texture "{label}" has the usage {usage}, but needs {needed}', "Create it with that usage"
    TEXTURE_REGION = (
        '{region} does not lie within the {width}×{height} of "{label}"',
        "Shrink or move it; each mip level is half the one before",
    )
    TEXTURE_DATA_SIZE = (
        'the data has {size} bytes, but {texels} texels of "{label}" in {format} take {needed}',
        "Check the array's shape and dtype; rows are tight",
    )
    TEXTURE_COPY_FORMAT = (
        'texture "{label}" is {format}, but "{other}" is {other_format}',
        "Copy between equal formats, or convert with a draw",
    )
    TEXTURE_COPY_SAME = (
        'level {mip_level}, face {face} of texture "{label}" is both source and destination',
        "Copy by way of another texture",
    )
    DEPTH_WRITE = 'texture "{label}" holds depth, which cannot be written from memory', "Clear it or draw it"
    DEPTH_COPY_REGION = (
        '{region} is only part of the {width}×{height} of depth texture "{label}"',
        "Copy or read the whole level",
    )
    SAMPLER_ANISOTROPY = (
        "an anisotropy of {value} needs both filters LINEAR, and mipmaps",
        "Ask for those, or for an anisotropy of 1",
    )

    # The encoder and its passes
    PASS_OPEN = (
        'the pass "{label}" is still open',
        "Close it first; transient memory and new resources can take data during a pass",
    )
    PASS_CLOSED = 'the pass "{label}" is closed', "Open another"
    ATTACHMENT_COUNT = (
        "there are {count} colour attachments; the most is {limit}, and without depth the least is 1",
        "Split the work between passes, or attach something",
    )
    ATTACHMENT_FORMAT = (
        'texture "{label}" is {format}, but is attached as {role}',
        "Attach D32_FLOAT as depth, D32_FLOAT_S8_UINT for a stencil too, and other formats as colour",
    )
    ATTACHMENT_SIZE = (
        '"{label}" is {width}×{height}, but the first attachment is {first_width}×{first_height}',
        "Make all attachments one size",
    )
    ATTACHMENT_REPEATED = 'level {mip_level} of texture "{label}" is attached twice', "Attach it once"
    ATTACHMENT_LAYER = (
        'texture "{label}" is {shape}, but a pass draws into one 2D image',
        "Attach create_texture_view(texture, layer=...)",
    )
    ATTACHMENT_SAMPLES = (
        '"{label}" has {samples} samples, but the first attachment has {first_samples}',
        "Give all attachments the same number",
    )
    ATTACHMENT_RESOLVE = (
        '"{label}" is {source}, and cannot be resolved into "{other}", which is {target}',
        "Resolve a multisampled texture into one of the same size and format, with 1 sample",
    )
    VIEWPORT_AREA = "{region} does not lie within the target's {width}×{height}", "Shrink or move it"
    BUNDLE_COMMAND = (
        'the bundle "{label}" can hold only pipelines, bindings and draws',
        "Make this call on the pass that executes it",
    )
    DEBUG_GROUP_BALANCE = (
        "{count} debug groups are open, but this needs {needed}",
        "Pair each push with a pop, or use `with debug_group(...)`",
    )
    TIMER_STATE = 'timer "{label}" is {state}', "End a timer once, and then read it"
    PIPELINE_ATTACHMENTS = (
        'pipeline "{label}" writes {targets}, but the pass has {attachments}',
        "Give it color_targets, with a ColorTargetState of the same format for each attachment",
    )
    SCISSOR_AREA = "{region} does not lie within the render area {area}", "Clip it to the area"
    UNIFORM_OFFSET_ALIGNMENT = (
        'the slice of buffer "{label}" starts at byte {offset}, '
        "which is not a multiple of this device's {alignment}",
        "Take slices from a uniform ring, or align them",
    )
    UNIFORM_VALUE = (
        '"{name}" is a {type}, but was given {value}',
        "Give as many numbers as it holds, of its kind, and a matrix by columns",
    )
    UNIFORM_NAME = 'there is no "{name}", but there is {known}', "Use the name that the shader has"
    DRAW_NO_PIPELINE = 'the pass "{label}" has no pipeline', "Call set_pipeline first"
    DRAW_NO_INDEX_BUFFER = 'the pass "{label}" has no index buffer', "Call set_index_buffer first"

    # At draw time, on a strict device only
    DRAW_NO_DEPTH = (
        'pipeline "{pipeline}" has a depth state, but the pass "{label}" has no depth attachment',
        "Attach one, or drop the depth state",
    )
    DRAW_NO_STENCIL = (
        'pipeline "{pipeline}" has a stencil state, but the pass "{label}" has no stencil',
        "Attach a D32_FLOAT_S8_UINT texture as depth, or drop the stencil state",
    )
    DRAW_NO_VERTEX_BUFFER = (
        'pipeline "{pipeline}" reads vertex slot {slot}, which has no buffer',
        "Call set_vertex_buffer first",
    )
    DRAW_NEEDS_INDICES = (
        'pipeline "{pipeline}" draws {topology}, which only indices can turn into triangles',
        "Use an indexed draw with the toolkit's sequential indices",
    )
    DRAW_VERTEX_RANGE = (
        'the draw reads vertices {first} to {last}, but "{label}" is bound with {limit}',
        "Check the counts, the indices and the base vertex against the bound slice",
    )
    DRAW_INSTANCE_RANGE = (
        'the draw reads instances {first} to {last}, but "{label}" is bound with {limit}',
        "Draw fewer, or bind a larger slice",
    )
    DRAW_INDEX_RANGE = (
        'the draw reads indices {first} to {last}, but "{label}" is bound with {limit}',
        "Draw fewer, or bind a larger slice",
    )
    UNIFORM_MISSING = (
        'pipeline "{pipeline}" reads the uniform "{name}", which is not set',
        "Call set_uniform in this pass",
    )
    UNIFORM_TYPE = (
        'pipeline "{pipeline}" reads "{name}" as {expected}, but "{label}" is {actual}',
        "Bind a resource of the kind that the shader declares",
    )
    UNIFORM_SIZE = (
        'the slice of buffer "{label}" has {size} bytes, but the block "{name}" takes {needed}',
        "Bind a larger slice; std140 pads its members",
    )
    TEXEL_BUFFER_SIZE = (
        'the slice of buffer "{label}" has {size} bytes, '
        'but "{name}" takes a multiple of {step}, from {step} to {limit}',
        "Resize the slice",
    )
    SAMPLER_FILTER = (
        '"{name}" filters texture "{label}", which this device cannot do in {format}',
        "Use a sampler with NEAREST filters and no mipmaps",
    )
    SAMPLER_COMPARISON = (
        '"{name}" is {declared}, but is given texture "{label}" in {format} and a sampler {given} compare',
        "A shadow sampler takes depth and create_sampler(compare=...); no other takes such a sampler",
    )
    SAMPLED_ATTACHMENT = (
        '"{name}" samples level {mip_level} of texture "{label}", which the pass draws into',
        "Sample a copy, or a view of other levels",
    )

    # Surfaces
    SURFACE_MISSING = 'the device "{label}" has no window', "Pass window=WindowSpec(...) to create_device"
    SURFACE_ORDER = (
        "the surface is {state}, but must be {needed}",
        "Configure it; then acquire, blit and present each frame",
    )
    SURFACE_PRESENT_MODE = "the surface does not offer {mode}", "Choose one of {offered}"
    SURFACE_BLIT_FORMAT = (
        'texture "{label}" is {format} with {faces} faces, but must be a 2D RGBA8_UNORM or RGBA8_SRGB one',
        "Draw it into one first",
    )
