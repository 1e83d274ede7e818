find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
troupe_find_library(Zstd::Zstd HEADER zstd.h LIBRARY zstd PACKAGE libzstd-dev)
troupe_find_library(XxHash::XxHash HEADER xxhash.h LIBRARY xxhash PACKAGE libxxhash-dev)

troupe_module(core GROUP ground LINKS fmt::fmt Threads::Threads Zstd::Zstd XxHash::XxHash)
