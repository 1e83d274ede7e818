// Puts edited text back into the encoding and the line endings of the file that it came from.
#pragma once

#include <troupe/core/bytes.h>

#include <string>
#include <string_view>

namespace troupe::cli {

/// `text` is as decode_text() gives it. Every line that `original` has already keeps its very bytes.
std::string spelt_like(ByteView original, std::string_view text);

} // namespace troupe::cli
