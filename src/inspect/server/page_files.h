// The page, which the build makes from web/.
#pragma once

#include <span>
#include <string_view>

namespace troupe::inspect {

struct PageFile {
    std::string_view path;
    std::string_view type;
    std::string_view gzipped;
};

std::span<const PageFile> page_files();

} // namespace troupe::inspect
