// A sprite that shows part of the block atlas. It writes depth, so that chunks never paint over it.
// The game keeps the scene's ambient colour at the daylight where the player is.
(
    name: "Piece",
    resources: [
        (name: "atlas", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 0),
        (name: "fyrox_cameraData", kind: PropertyGroup([]), binding: 1),
        (name: "fyrox_lightData", kind: PropertyGroup([]), binding: 2),
    ],
    disabled_passes: ["GBuffer", "DirectionalShadow", "PointShadow", "SpotShadow"],
    passes: [
        (
            name: "Forward",
            draw_parameters: DrawParameters(
                cull_face: None,
                color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
                depth_write: true,
                depth_test: Some(Less),
                blend: None,
                stencil_test: None,
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 middle;
                layout(location = 1) in vec2 cornerUv;
                layout(location = 2) in vec4 sizeTurnAndCorner;
                out vec2 uv;

                void main() {
                    uv = cornerUv;
                    vec2 reach = sizeTurnAndCorner.zw * sizeTurnAndCorner.x;
                    vec3 place = (fyrox_instanceData.worldMatrix * vec4(middle, 1.0)).xyz;
                    place += mat2x3(fyrox_cameraData.sideVector, fyrox_cameraData.upVector) * reach;
                    gl_Position = fyrox_cameraData.viewProjectionMatrix * vec4(place, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec2 uv;
                out vec4 FragColor;

                void main() {
                    FragColor = vec4(S_SRGBToLinear(textureLod(atlas, uv, 0.0)).rgb * fyrox_lightData.ambientLightColor.rgb, 1.0);
                }
            "#,
        ),
    ],
)
