#version 330 core

layout(origin_upper_left) in vec4 gl_FragCoord;

uniform sampler2D tile;
uniform vec2 corner;  // the pixel at the tile's top-left corner
uniform vec2 extent;  // the tile's size in pixels

out vec4 color;

void main() {
    color = vec4(texture(tile, (gl_FragCoord.xy - corner) / extent).rgb, 1.0);
}
