#include <troupe/core/text.h>
#include <troupe/inspect/presentation.h>
#include <troupe/world/probe.h>

namespace troupe::inspect {

Result<void> apply(World& world, const KeyEdit& edit) {
    const EntityId entity = world.find_entity(edit.entity);
    if (!entity) return Error{"there is no '" + edit.entity + "' at this moment"};
    const brain::Tree tree = Probe{world}.behavior(entity);
    const brain::Key* const key = tree.find_key(edit.key);
    const brain::TypeSet types = key != nullptr ? key->types : brain::TypeSet{};
    const EntityId named = types.has(brain::Type::agent) ? world.find_entity(trim(edit.text)) : EntityId{};
    return world.set_key(entity, edit.key, named ? brain::Value{named} : brain::parse_value(edit.text, types));
}

} // namespace troupe::inspect
