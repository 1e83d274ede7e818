#include <troupe/core/describe.h>
#include <troupe/core/entities.h>

#include <algorithm>
#include <utility>

namespace troupe {
namespace {

void outline(const Description& parent, std::size_t depth, std::string& text) {
    for (const Description& child : parent.children) {
        text.append(2 * depth, ' ').append(child.name).append(child.value.empty() ? ":" : ": ");
        text.append(child.value).push_back('\n');
        outline(child, depth + 1, text);
    }
}

} // namespace

const Description* Description::find(std::string_view path) const {
    const std::size_t dot = path.find('.');
    const auto child = std::ranges::find(children, path.substr(0, dot), &Description::name);
    if (child == children.end()) return nullptr;
    return dot == std::string_view::npos ? &*child : child->find(path.substr(dot + 1));
}

std::string Description::text() const {
    std::string all;
    outline(*this, 0, all);
    return all;
}

void Describer::group(std::string_view name, FunctionRef<void()> describe) {
    add_text(name, {});
    Description* const outer = std::exchange(into_, &into_->children.back());
    describe();
    into_ = outer;
}

void Describer::add_text(std::string_view name, std::string_view text) {
    into_->children.push_back({.name = std::string{name}, .value = std::string{text}});
}

void Describer::add_entity(std::string_view name, EntityId id) {
    if (!id) {
        add_text(name, "none");
    } else if (entities_ == nullptr) {
        add_text(name, "entity " + std::to_string(id.index));
    } else {
        add_text(name, entities_->alive(id) ? entities_->name(id) : "gone");
    }
}

} // namespace troupe
