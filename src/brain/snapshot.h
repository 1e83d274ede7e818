// One brain as fields, and back into the same tree or an edited one. Saves and hot reloads both go this way.
#pragma once

#include "commons.h"
#include "program.h"

namespace troupe::brain::detail {

void save_brain(const Brain& brain, Writer& writer);

/// The way from one version of a tree to another, or to itself. Both must outlive it.
class Migration {
public:
    Migration(const Outline& old, const Program& edited);

    /// Of the nodes that are running in the old tree, the outermost that cannot go on: those that have changed, and
    /// those whose running child is gone. `running` is in ascending order.
    std::vector<std::uint32_t> find_restarts(std::span<const std::uint32_t> running) const;
    /// Such as `Fallback > Sequence 'rest' > Wait`.
    std::string path_of(std::uint32_t old_node) const;

    /// Fills a fresh brain from what save_brain() wrote, and returns the old nodes that start again.
    std::vector<std::uint32_t> load(const Brain& brain, Reader& reader, NamePool& names) const;

private:
    bool lies_within(std::uint32_t node, std::span<const std::uint32_t> branches) const;
    void load_keys(const Brain& brain, Reader& reader, NamePool& names) const;
    void load_node(const Brain& brain, Reader& reader, std::span<const std::uint32_t> restarts) const;
    void load_abort(const Brain& brain, Reader& reader) const;

    const Outline* old_;
    bool is_edited_;
    std::vector<Counterpart> counterparts_;
    std::vector<std::uint32_t> keys_;      // For each old key, the new one or Binding::no_key.
    std::vector<std::uint32_t> observers_; // The new and changed ones, which must look at their keys.
};

} // namespace troupe::brain::detail
