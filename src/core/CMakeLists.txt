troupe_module(core GROUP ground LINKS fmt::fmt Threads::Threads Zstd::Zstd XxHash::XxHash)
