(config_file) @link
