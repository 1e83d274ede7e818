// Registers the bridge with Godot 3, through GDNative, and converts its values.
#include "engine.h"

#include <godot_functions.h>

#include <exception>
#include <utility>

namespace {

using bridge::Any;

const GodotCore* api = nullptr;

TroupeVec3 from_godot(const godot_vector3& vector) {
    return {api->godot_vector3_get_axis(&vector, GODOT_VECTOR3_AXIS_X),
            api->godot_vector3_get_axis(&vector, GODOT_VECTOR3_AXIS_Y),
            api->godot_vector3_get_axis(&vector, GODOT_VECTOR3_AXIS_Z)};
}

godot_vector3 to_godot(TroupeVec3 point) {
    godot_vector3 vector;
    api->godot_vector3_new(&vector, point.x, point.y, point.z);
    return vector;
}

Any from_godot(const godot_variant& variant) {
    switch (api->godot_variant_get_type(&variant)) {
    case GODOT_VARIANT_TYPE_BOOL: return api->godot_variant_as_bool(&variant);
    case GODOT_VARIANT_TYPE_INT: return api->godot_variant_as_int(&variant);
    case GODOT_VARIANT_TYPE_REAL: return api->godot_variant_as_real(&variant);
    case GODOT_VARIANT_TYPE_VECTOR3: return from_godot(api->godot_variant_as_vector3(&variant));
    case GODOT_VARIANT_TYPE_STRING: {
        godot_string string = api->godot_variant_as_string(&variant);
        godot_char_string utf8 = api->godot_string_utf8(&string);
        std::string text = api->godot_char_string_get_data(&utf8);
        api->godot_char_string_destroy(&utf8);
        api->godot_string_destroy(&string);
        return text;
    }
    case GODOT_VARIANT_TYPE_POOL_VECTOR3_ARRAY: {
        godot_pool_vector3_array array = api->godot_variant_as_pool_vector3_array(&variant);
        bridge::Points points(api->godot_pool_vector3_array_size(&array));
        godot_int index = 0;
        for (TroupeVec3& point : points) point = from_godot(api->godot_pool_vector3_array_get(&array, index++));
        api->godot_pool_vector3_array_destroy(&array);
        return points;
    }
    case GODOT_VARIANT_TYPE_ARRAY: {
        godot_array array = api->godot_variant_as_array(&variant);
        bridge::List list(api->godot_array_size(&array));
        godot_int index = 0;
        for (Any& item : list) item = from_godot(*api->godot_array_operator_index_const(&array, index++));
        api->godot_array_destroy(&array);
        return list;
    }
    default: return {};
    }
}

struct VariantMaker {
    static godot_variant make(const Any& value) {
        VariantMaker maker{};
        std::visit(maker, static_cast<const Any::variant&>(value));
        return maker.made;
    }

    void operator()(std::monostate /*nothing*/) { api->godot_variant_new_nil(&made); }
    void operator()(bool flag) { api->godot_variant_new_bool(&made, flag); }
    void operator()(std::int64_t integer) { api->godot_variant_new_int(&made, integer); }
    void operator()(double number) { api->godot_variant_new_real(&made, number); }
    void operator()(TroupeVec3 point) {
        const godot_vector3 vector = to_godot(point);
        api->godot_variant_new_vector3(&made, &vector);
    }
    void operator()(const std::string& text) {
        godot_string string = api->godot_string_chars_to_utf8(text.c_str());
        api->godot_variant_new_string(&made, &string);
        api->godot_string_destroy(&string);
    }
    void operator()(const bridge::Points& points) {
        godot_pool_vector3_array array;
        api->godot_pool_vector3_array_new(&array);
        for (const TroupeVec3 point : points) {
            const godot_vector3 vector = to_godot(point);
            api->godot_pool_vector3_array_append(&array, &vector);
        }
        api->godot_variant_new_pool_vector3_array(&made, &array);
        api->godot_pool_vector3_array_destroy(&array);
    }
    void operator()(const bridge::List& list) {
        godot_array array;
        api->godot_array_new(&array);
        for (const Any& item : list) {
            godot_variant variant = make(item);
            api->godot_array_append(&array, &variant);
            api->godot_variant_destroy(&variant);
        }
        api->godot_variant_new_array(&made, &array);
        api->godot_array_destroy(&array);
    }

    godot_variant made;
};

godot_variant call(godot_object* /*owner*/, void* data, void* instance, int count, godot_variant** arguments) {
    const auto& method = *static_cast<const bridge::Method*>(data);
    try {
        bridge::List given;
        for (const godot_variant* argument : std::span{arguments, arguments + count})
            given.push_back(from_godot(*argument));
        return VariantMaker::make(method.call(*static_cast<bridge::Instance*>(instance), given));
    } catch (const std::exception&) {
        api->godot_print_error("These are not the arguments that it takes", method.name, __FILE__, __LINE__);
        return VariantMaker::make({});
    }
}

} // namespace

extern "C" GDN_EXPORT void godot_gdnative_init(godot_gdnative_init_options* options) {
    api = reinterpret_cast<const GodotCore*>(options->api_struct);
}

extern "C" GDN_EXPORT void godot_gdnative_terminate(godot_gdnative_terminate_options* /*options*/) { api = nullptr; }

extern "C" GDN_EXPORT void godot_nativescript_init(void* handle) {
    for (const godot_gdnative_api_struct* extension : std::span{api->extensions, api->extension_count}) {
        if (extension->type != godot_nativescript_type) continue;
        const auto* const scripts = reinterpret_cast<const GodotNativeScript*>(extension);
        const auto create = [](godot_object*, void*) -> void* { return bridge::create_instance(); };
        const auto destroy = [](godot_object*, void*, void* instance) {
            bridge::destroy_instance(static_cast<bridge::Instance*>(instance));
        };
        scripts->godot_nativescript_register_class(handle, "TroupeBridge", "Reference", {create, nullptr, nullptr},
                                                   {destroy, nullptr, nullptr});
        for (const bridge::Method& method : bridge::methods()) {
            scripts->godot_nativescript_register_method(handle, "TroupeBridge", method.name,
                                                        {GODOT_METHOD_RPC_MODE_DISABLED},
                                                        {call, const_cast<bridge::Method*>(&method), nullptr});
        }
    }
}
