#include "app/cli/applications/variables.h"

#include <QRegularExpression>

#include <unordered_map>

namespace leto::cli {
namespace {

/// Of NAME=VALUE, as Linux has it.
constexpr std::size_t LongestVariable = 128 * 1024 - 1;

Result<> checkVariable(const std::string &name, const std::string &value)
{
    static const QRegularExpression choosesCode(
        QStringLiteral(R"(\A(PATH|PATHEXT|COMSPEC|SYSTEMROOT|BASH_ENV|(LD|DYLD)_.*)\z)"));
    if (choosesCode.match(toQString(name)).hasMatch())
        return fail(ErrorKind::Invalid,
                    QObject::tr("A key would set %1, which decides what code runs. Rename the key, or give --prefix"),
                    name);
    if (value.find('\0') != std::string::npos)
        return fail(ErrorKind::Invalid, QObject::tr("The value of %1 has a NUL character, which no variable can hold"),
                    name);
    if (name.size() + 1 + value.size() > LongestVariable)
        return fail(ErrorKind::Invalid,
                    QObject::tr("The value of %1 is too long for a variable, whose limit is 128 KiB. \"letoctl sync\" "
                                "can put it in a file"),
                    name);
    return {};
}

} // namespace

std::string variableNameOf(std::string_view key, std::string_view prefix)
{
    std::string name(prefix);
    for (const char c : key) {
        const bool isKept = (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || static_cast<unsigned char>(c) >= 0x80;
        if (c >= 'a' && c <= 'z')
            name += static_cast<char>(c - 'a' + 'A');
        else if (c != ']')
            name += isKept ? c : '_';
    }
    return name.empty() || (name.front() >= '0' && name.front() <= '9') ? '_' + name : name;
}

Result<std::vector<ItemPtr>> keysAsVariables(const ServedCopies &copies, const std::string &section,
                                             std::string_view prefix)
{
    struct Origin {
        ItemPtr item;
        const Address *address;
    };
    std::unordered_map<std::string, Origin> origins;
    std::vector<ItemPtr> renamed;
    for (const ServedCopy &copy : copies) {
        LETO_TRY(keys, copy.keys(section));
        for (const ItemPtr &item : keys) {
            const auto [known, isNew] =
                origins.try_emplace(variableNameOf(item->key, prefix), Origin{item, &copy.address});
            const auto &[name, origin] = *known;
            if (!isNew)
                return fail(ErrorKind::Invalid, QObject::tr("The keys %1 of %2 and %3 of %4 both give the variable %5"),
                            inQuotes(origin.item->key), origin.address->toShortString(), inQuotes(item->key),
                            copy.address.toShortString(), printable(name));
            renamed.push_back(withKey(item, name));
        }
    }
    return renamed;
}

Result<Variables> variablesOf(const ServedCopies &copies, const std::string &section, std::string_view prefix)
{
    LETO_TRY(items, keysAsVariables(copies, section, prefix));
    Variables variables;
    for (const ItemPtr &item : items) {
        LETO_CHECK(checkVariable(item->key, item->value.exported()));
        variables.emplace(item->key, item->value.exported());
    }
    return variables;
}

QProcessEnvironment environmentWith(const Variables &variables)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char *credential : {"LETO_ACCESS_KEY", "LETO_TOKEN", "LETO_FROM_TOKEN"})
        environment.remove(QLatin1String(credential));
    for (const auto &[name, value] : variables)
        environment.insert(toQString(name), toQString(value));
    return environment;
}

} // namespace leto::cli
