// From the text of a file to a Tree.
#include "expander.h"

#include <troupe/brain/compile.h>
#include <troupe/core/files.h>
#include <troupe/core/text.h>

namespace troupe::brain {

using namespace detail;

namespace {

Result<Tree> compile_text(std::string text, const Registry& registry, const CompileOptions& options, Report* warnings) {
    Report report;
    const Library library = read_library(std::move(text), registry, options, report);
    Job job{.library = library, .problems = Problems{report}};
    Expander main{job};
    if (library.main != nullptr) main.expand_root(*library.main);

    // The trees that it does not use are only checked, and have the limits to themselves.
    job.nodes = job.text = 0;
    for (const TreeSource& tree : library.trees) {
        if (!job.reached.contains(&tree) && !job.problems.stopped()) Expander{job}.expand_root(tree);
    }
    Tree tree = report.failed() ? Tree{} : main.finish();
    if (const Result<void> result = report.finish(warnings); !result) return result.error();
    return tree;
}

} // namespace

Result<Tree> compile(std::string_view source, const Registry& registry, const CompileOptions& options,
                     Report* warnings) {
    Result<std::string> text = decode_text(as_bytes(source));
    if (!text) return text.error().at(options.file);
    return compile_text(std::move(*text), registry, options, warnings);
}

Result<Tree> compile_file(std::string_view path, const Registry& registry, Report* warnings) {
    Result<std::string> text = read_text_file(path);
    if (!text) return text.error().at(path);
    return compile_text(std::move(*text), registry, {.file = std::string{path}}, warnings);
}

} // namespace troupe::brain
