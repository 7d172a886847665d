rosbag2_bagfile_information:
  compression_format: zstd
  compression_mode: file
  custom_data: null
  duration:
    nanoseconds: 2000000
  files:
  - duration:
      nanoseconds: 2000000
    message_count: 3
    path: file.mcap.zstd
    starting_time:
      nanoseconds_since_epoch: 0
  message_count: 3
  relative_file_paths:
  - file.mcap.zstd
  ros_distro: rosbags
  starting_time:
    nanoseconds_since_epoch: 0
  storage_identifier: mcap
  topics_with_message_count:
  - message_count: 3
    topic_metadata:
      name: /n
      offered_qos_profiles: []
      serialization_format: cdr
      type: std_msgs/msg/Int32
      type_description_hash: RIHS01_b6578ded3c58c626cfe8d1a6fb6e04f706f97e9f03d2727c9ff4e74b1cef0deb
  version: 9
