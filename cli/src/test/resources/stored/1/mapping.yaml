table:
  entityPathPrefix: /world
  indexColumns: [{name: timestamp, type: timestamp, inputUnit: us}]
steps:
  - drop: {content: /__properties/**}
  - lenses:
      outputMode: forwardUnmatched
      apply:
        - derive: data
          outputEntity: /arm tip/pose
          to:
            - translation: [pos_x, pos_y, pos_z]
            - quaternion: [quat_x, quat_y, quat_z, quat_w]
            - scalars: [pos_x, pos_y]
            - {component: height, selector: ".pos_z | mul(2)", castTo: float32}
        - {mutate: speed, selector: 'convert("m/s"; "km/h")'}
  - split: {match: {isStatic: true}, matched: [], rest: []}
  - addStatic: {entity: /obs, components: {"SeriesLines:names": [vx, vy]}}
