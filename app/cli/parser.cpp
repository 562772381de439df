#include "app/cli/parser.h"

// This is the only file that includes CLI11, which is slow to compile.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace leto::cli {
namespace {

Result<> storeWord(const Parameter &parameter, const std::string &word)
{
    if (auto stored = parameter.store(word); !stored)
        return failAt(toQString(parameter.isPositional() ? parameter.valueName : parameter.longName), stored.error());
    return {};
}

/// Leaves positional arguments to takeArguments(): CLI11 would split one such as "[a,b]" at its commas.
class OptionParser : public CLI::App {
public:
    explicit OptionParser(const Syntax &syntax)
    {
        set_help_flag();
        allow_extras();
        allow_windows_style_options(false);
        for (const Parameter &parameter : syntax.parameters) {
            if (parameter.isPositional())
                continue;
            const std::string names =
                parameter.shortName.empty() ? parameter.longName : parameter.shortName + ',' + parameter.longName;
            CLI::Option *option =
                parameter.valueName.empty() ? add_flag(names)->disable_flag_override() : add_option(names)->take_all();
            m_options.emplace_back(&parameter, option);
        }
    }

    Result<Words> take(const Words &words)
    {
        std::optional<Error> firstError;
        try {
            parse(reversedForParsing(words));
        } catch (const CLI::ArgumentMismatch &error) {
            firstError = describeMismatch(words, error);
        } catch (const CLI::ParseError &error) {
            firstError = Error{ErrorKind::Invalid, printable(error.what())};
        }
        // Storing goes on after an error, so that --help still works.
        for (const auto &[parameter, option] : m_options) {
            if (auto stored = storeOption(*parameter, option->results()); !stored && !firstError)
                firstError = stored.error();
        }
        if (firstError)
            return Failure(*firstError);
        Words rest;
        for (const auto &[kind, word] : missing_) {
            if (kind == CLI::detail::Classifier::NONE)
                rest.push_back(word);
            else if (kind != CLI::detail::Classifier::POSITIONAL_MARK)
                return fail(ErrorKind::Invalid,
                            get_prefix_command() ? QObject::tr("%1 is not an option that can go before the command")
                                                 : QObject::tr("There is no option %1"),
                            inQuotes(word));
        }
        return rest;
    }

private:
    /// A flag was given a value, or the last word is an option that needs one.
    Error describeMismatch(const Words &words, const CLI::ArgumentMismatch &error) const
    {
        for (const auto &[parameter, option] : m_options) {
            const std::string &name = parameter->longName;
            const auto givesValue = [&](const std::string &word) { return word.starts_with(name + '='); };
            if (parameter->valueName.empty() && std::ranges::any_of(words, givesValue))
                return {ErrorKind::Invalid, fill(QObject::tr("%1 takes no value"), name)};
            if (!parameter->valueName.empty() && option->check_name(words.back()))
                return {ErrorKind::Invalid, fill(QObject::tr("%1 needs a value: %1 %2"), name, parameter->valueName)};
        }
        return {ErrorKind::Invalid, printable(error.what())};
    }

    static Result<> storeOption(const Parameter &parameter, const Words &values)
    {
        if (values.empty() && parameter.isRequired)
            return fail(ErrorKind::Invalid, QObject::tr("%1 %2 is missing"), parameter.longName, parameter.valueName);
        if (values.size() > 1 && !parameter.repeats && !parameter.valueName.empty())
            return fail(ErrorKind::Invalid, QObject::tr("%1 is given more than once"), parameter.longName);
        for (const std::string &value : values)
            LETO_CHECK(storeWord(parameter, value));
        return {};
    }

    /// Also turns "--comment=" into two words, or CLI11 would take the next word as the value.
    Words reversedForParsing(const Words &words) const
    {
        Words result;
        bool optionsEnded = false;
        for (const std::string &word : words) {
            optionsEnded = optionsEnded || word == "--";
            const auto isEmptied = [&](const auto &option) {
                return !option.first->valueName.empty() && word == option.first->longName + '=';
            };
            if (!optionsEnded && word.ends_with('=') && std::ranges::any_of(m_options, isEmptied))
                result.insert(result.end(), {word.substr(0, word.size() - 1), std::string()});
            else
                result.push_back(word);
        }
        std::ranges::reverse(result);
        return result;
    }

    std::vector<std::pair<const Parameter *, const CLI::Option *>> m_options;
};

} // namespace

Result<Words> takeLeadingOptions(const Syntax &syntax, const Words &words)
{
    OptionParser parser(syntax);
    parser.prefix_command();
    return parser.take(words);
}

Result<Words> takeOptions(const Syntax &syntax, const Words &words)
{
    if (std::ranges::none_of(syntax.parameters, &Parameter::followsDashes))
        return OptionParser(syntax).take(words);
    const auto dashes = std::ranges::find(words, "--");
    LETO_TRY(rest, OptionParser(syntax).take({words.begin(), dashes}));
    rest.insert(rest.end(), dashes, words.end());
    return std::move(rest);
}

Result<> takeArguments(const Syntax &syntax, const Words &words)
{
    auto word = words.begin();
    auto end = std::ranges::any_of(syntax.parameters, &Parameter::followsDashes) ? std::ranges::find(words, "--")
                                                                                 : words.end();
    for (const Parameter &parameter : syntax.parameters) {
        if (!parameter.isPositional())
            continue;
        if (parameter.followsDashes && std::exchange(end, words.end()) != words.end())
            ++word;
        if (word == end && parameter.isRequired)
            return fail(ErrorKind::Invalid, QObject::tr("%1 is missing"),
                        (parameter.followsDashes ? "-- " : "") + parameter.valueName);
        for (bool wanted = true; wanted && word != end; wanted = parameter.repeats)
            LETO_CHECK(storeWord(parameter, *word++));
    }
    if (word != words.end())
        return fail(ErrorKind::Invalid, QObject::tr("Unexpected argument %1"), inQuotes(*word));
    return {};
}

} // namespace leto::cli
