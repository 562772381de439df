#pragma once

#include "core/formats/format.h"
#include "core/model/names.h"
#include "core/model/result.h"
#include "core/model/time_text.h"

#include <chrono>
#include <functional>
#include <span>

namespace leto::cli {

/// One option or positional argument. Parsing, help, manual pages and completion all read these.
struct Parameter {
    /// "--title", or empty for a positional argument.
    std::string longName;
    /// "-m", or empty.
    std::string shortName;
    /// How help names the value: "TITLE". Empty for a flag.
    std::string valueName;
    QString help;
    bool isRequired = false;
    bool repeats = false;
    /// A positional argument that takes all the words after "--", and no others.
    bool followsDashes = false;
    /// The values to offer, if they are a fixed set.
    std::vector<std::string_view> choices{};
    /// Takes one value into the command's member.
    std::function<Result<>(const std::string &value)> store{};

    bool isPositional() const { return longName.empty(); }
};

// How a word of the command line becomes the type of a member.
Result<> readValue(const std::string &word, std::string &value);
Result<> readValue(const std::string &word, QString &value);
/// A whole number from 1 up.
Result<> readValue(const std::string &word, std::int64_t &value);
/// "90", "500ms", "30s", "5m", "1h" or "2d".
Result<> readValue(const std::string &word, Duration &value);
/// By name or extension, so that "yml" works too.
Result<> readValue(const std::string &word, Format &value);
/// The name of an encoding to write properties in.
Result<> readValue(const std::string &word, NonAscii &value);
Failure notAChoice(const std::string &word, std::span<const std::string_view> choices);

template<typename Enum>
    requires std::is_enum_v<Enum>
Result<> readValue(const std::string &word, Enum &value)
{
    const std::optional<Enum> named = fromName<Enum>(word);
    if (!named)
        return notAChoice(word, EnumNames<Enum>::values);
    value = *named;
    return {};
}

/// What a command accepts, bound to the members that receive it. The member's type decides: an optional may be left
/// out, and a vector takes any number of values.
class Syntax {
public:
    /// `names` is "--long" or "-s,--long".
    Parameter &flag(std::string_view names, bool &target, QString help);

    template<typename T>
    Parameter &option(std::string_view names, std::string valueName, T &target, QString help)
    {
        Parameter &parameter = add(names, std::move(valueName), std::move(help));
        bind(parameter, target);
        parameter.isRequired = false;
        return parameter;
    }

    template<typename T>
    Parameter &argument(std::string valueName, T &target, QString help)
    {
        Parameter &parameter = add({}, std::move(valueName), std::move(help));
        bind(parameter, target);
        return parameter;
    }

    /// Paragraphs for the command's help, below its summary.
    QString details;
    /// Command lines, without the program's name.
    std::vector<std::string> examples;
    std::vector<Parameter> parameters;

private:
    Parameter &add(std::string_view names, std::string valueName, QString help);

    template<typename T>
    static void offerChoices(Parameter &parameter)
    {
        if constexpr (requires { EnumNames<T>::values; })
            parameter.choices.assign(EnumNames<T>::values.begin(), EnumNames<T>::values.end());
    }

    template<typename T>
    static void bind(Parameter &parameter, T &target)
    {
        offerChoices<T>(parameter);
        parameter.isRequired = true;
        parameter.store = [&target](const std::string &word) { return readValue(word, target); };
    }

    template<typename T>
    static void bind(Parameter &parameter, std::optional<T> &target)
    {
        offerChoices<T>(parameter);
        parameter.store = [&target](const std::string &word) { return readValue(word, target.emplace()); };
    }

    template<typename T>
    static void bind(Parameter &parameter, std::vector<T> &target)
    {
        offerChoices<T>(parameter);
        parameter.isRequired = true;
        parameter.repeats = true;
        parameter.store = [&target](const std::string &word) { return readValue(word, target.emplace_back()); };
    }
};

} // namespace leto::cli
