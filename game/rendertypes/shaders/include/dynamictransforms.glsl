// Values that change from draw to draw.
#ifndef MINECRAFT_DYNAMICTRANSFORMS_GLSL
#define MINECRAFT_DYNAMICTRANSFORMS_GLSL

layout(std140) uniform DynamicTransforms {
    mat4 ModelViewMat;
    mat4 TextureMat;
    vec4 ColorModulator;
    vec3 ModelOffset;
#if defined(PEARL_OWN_FORMAT) && PEARL_OWN_FORMAT < 75
    float LineWidth;
#endif
};

#endif
