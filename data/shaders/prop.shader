// A cube one unit across, such as a chest. Its +Z side shows the tile `front` of the block atlas, its
// other sides the next tile, and its top the one after. It is lit by the scene's ambient colour.
(
    name: "Prop",
    resources: [
        (name: "atlas", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
        (name: "properties", kind: PropertyGroup([(name: "front", kind: Float(value: 0.0))]), binding: 3),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 0),
        (name: "fyrox_cameraData", kind: PropertyGroup([]), binding: 1),
        (name: "fyrox_lightData", kind: PropertyGroup([]), binding: 2),
    ],
    disabled_passes: ["GBuffer", "DirectionalShadow", "PointShadow", "SpotShadow"],
    passes: [
        (
            name: "Forward",
            draw_parameters: DrawParameters(
                cull_face: Some(Back),
                color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
                depth_write: true,
                depth_test: Some(Less),
                blend: None,
                stencil_test: None,
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 corner;
                out vec3 local;

                void main() {
                    local = corner;
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(corner, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec3 local;
                out vec4 FragColor;

                void main() {
                    vec3 out_by = abs(local);
                    bool isTop = out_by.y >= max(out_by.x, out_by.z), isEnd = out_by.z > out_by.x;
                    vec2 place = isTop ? local.xz : vec2(isEnd ? local.x : local.z, -local.y);
                    float number = properties.front + (isTop ? 2.0 : isEnd && local.z > 0.0 ? 0.0 : 1.0);
                    vec2 uv = (vec2(mod(number, 8.0), floor(number / 8.0)) + clamp(place + 0.5, 0.001, 0.999)) / 8.0;
                    vec3 light = fyrox_lightData.ambientLightColor.rgb * (isTop ? 1.0 : isEnd ? 0.75 : 0.55);
                    FragColor = vec4(S_SRGBToLinear(textureLod(atlas, uv, 0.0)).rgb * light, 1.0);
                }
            "#,
        ),
    ],
)
