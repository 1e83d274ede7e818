// A picture of a behaviour: the root on the left, and the leaves from top to bottom in their order.
#pragma once

#include <troupe/brain/tree.h>
#include <troupe/core/bytes.h>
#include <troupe/core/function_ref.h>
#include <troupe/core/result.h>

namespace troupe::cli {

/// The file's extension picks the format. Of a tree that is too large, only the top is drawn.
Result<Bytes> draw_tree(std::string_view file, std::string_view subtitle, const brain::Tree& tree,
                        FunctionRef<bool(std::uint32_t)> is_running);

} // namespace troupe::cli
