rosbag2_bagfile_information:
  compression_format: ''
  compression_mode: ''
  custom_data: null
  duration:
    nanoseconds: 0
  files:
  - duration:
      nanoseconds: 0
    message_count: 1
    path: idl.mcap
    starting_time:
      nanoseconds_since_epoch: 0
  message_count: 1
  relative_file_paths:
  - idl.mcap
  ros_distro: rosbags
  starting_time:
    nanoseconds_since_epoch: 0
  storage_identifier: mcap
  topics_with_message_count:
  - message_count: 1
    topic_metadata:
      name: /wheel
      offered_qos_profiles: []
      serialization_format: cdr
      type: demo/msg/Wheel
      type_description_hash: RIHS01_b8a9795e51cc6bdc60d05e89f328bd0d56ece15edfc6e8024d3887465917662e
  version: 9
