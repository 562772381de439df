#include "core/client/git/team_file.h"

#include "core/checks/rule_editing.h"
#include "core/document/difference.h"
#include "core/document/edit.h"
#include "core/document/path.h"
#include "core/formats/json/json_writer.h"
#include "core/formats/layout.h"
#include "core/model/time_text.h"

#include <QRegularExpression>

namespace leto::git {
namespace {

// Each calls `visit(name, member)` for the fields of an element, in the file's order.
void visitFields(Environment &environment, auto visit)
{
    visit("name", environment.name);
    visit("protected", environment.isProtected);
}

void visitFields(Mark &mark, auto visit)
{
    visit("app", mark.app);
    visit("namespace", mark.namespaceName);
    visit("key", mark.key);
    visit("reason", mark.reason);
    visit("author", mark.author);
    visit("time", mark.time);
}

void visitFields(Rule &rule, auto visit)
{
    visit("app", rule.app);
    visit("env", rule.env);
    visit("namespace", rule.namespaceName);
    visit("key", rule.key);
    visit("required", rule.required);
    visit("min", rule.minimum);
    visit("max", rule.maximum);
    visit("choices", rule.choices);
    visit("pattern", rule.pattern);
}

void visitLists(TeamFile &file, auto visit)
{
    visit("environments", file.environments);
    visit("marks", file.marks);
    visit("rules", file.rules);
}

// Each returns whether the field takes such a value. `isElement` is for one of a list.
bool readField(std::string &field, const std::string &value, bool isElement)
{
    field = value;
    return !isElement;
}

bool readField(bool &field, const std::string &value, bool isElement)
{
    field = sameName(value, "true");
    return !isElement && (field || sameName(value, "false"));
}

bool readField(Time &field, const std::string &value, bool isElement)
{
    const Result<Time> time = parsePastTime(value, {});
    field = time.value_or(Time());
    return !isElement && time;
}

bool readField(std::vector<std::string> &field, const std::string &value, bool isElement)
{
    field.push_back(value);
    return isElement;
}

bool readSetting(TeamFile &file, const Item &item)
{
    const std::string &value = item.value.plainOrEmpty();
    if (item.key == "layout" || item.key == "folder") {
        (item.key == "layout" ? file.layout : file.folder) = value;
        return true;
    }
    const std::vector<document::Segment> path = document::parseName(item.key);
    // Null, [] or {}.
    const bool isEmpty = item.type == ValueType::Json;
    bool isRead = false;
    visitLists(file, [&](std::string_view name, auto &list) {
        if (path.empty() || path[0].name != name)
            return;
        isRead = path.size() == 1 && isEmpty;
        if (path.size() < 3 || path.size() > 4 || !path[1].isIndex() || std::cmp_greater(path[1].index, list.size()))
            return;
        list.resize(std::max<std::size_t>(list.size(), path[1].index + 1));
        visitFields(list[path[1].index], [&](std::string_view field, auto &member) {
            if (path[2].name == field)
                isRead = isEmpty || readField(member, value, path.size() == 4);
        });
    });
    return isRead;
}

// Each gives the field's value in YAML, or nothing if it need not be written.
std::string spelt(const std::string &text)
{
    static const QRegularExpression plain(
        QStringLiteral(R"(\A(?!(true|false|null|yes|no|on|off|y|n)\z)([a-z]([\w ./-]*\w)?|[1-9]\d{0,8})\z)"),
        QRegularExpression::CaseInsensitiveOption);
    return text.empty() || plain.match(toQString(text)).hasMatch() ? text
                                                                   : JsonWriter(JsonStyle::Compact).value(text).take();
}

std::string spelt(bool flag)
{
    return flag ? "true" : "";
}

std::string spelt(Time time)
{
    return time == Time() ? "" : spelt(toUtf8(toIsoString(time)));
}

std::string spelt(const std::vector<std::string> &list)
{
    std::string text;
    for (const std::string &element : list)
        text += (text.empty() ? "[" : ", ") + (element.empty() ? "\"\"" : spelt(element));
    return list.empty() ? "" : text + ']';
}

std::string teamFileText(TeamFile file)
{
    std::string text;
    for (const auto &[name, value] : {std::pair("layout: ", &file.layout), std::pair("folder: ", &file.folder)})
        text += *value ? name + ((*value)->empty() ? "\"\"" : spelt(**value)) + '\n' : "";
    visitLists(file, [&](std::string_view name, auto &list) {
        text += list.empty() ? "" : std::string(name) + ":\n";
        for (auto &element : list) {
            const char *indent = "  - ";
            visitFields(element, [&](std::string_view field, const auto &member) {
                if (const std::string value = spelt(member); !value.empty())
                    text.append(std::exchange(indent, "    ")).append(field).append(": ").append(value).push_back('\n');
            });
        }
    });
    return text;
}

} // namespace

Result<TeamFile> TeamFile::parse(const std::string &text)
{
    if (const auto fault = findTextFault(text))
        return fail(ErrorKind::Invalid, QObject::tr("The text %1"), *fault);
    const Document document = Document::ofText(DocumentKind::Yaml, text);
    if (document.fault())
        return failAt(*document.fault());
    if (!document.hasKeys())
        return failAtLine(1, QObject::tr("%1 is not a setting that Leto knows, or cannot have this value"),
                          inQuotes(text));
    TeamFile file;
    for (const Row &row : document.keys()) {
        if (!readSetting(file, *row.item))
            return failAtLine(document.placeOf(row.item->key)->line,
                              QObject::tr("%1 is not a setting that Leto knows, or cannot have this value"),
                              inQuotes(row.item->key));
    }
    const auto failIn = [&](const char *list, std::size_t index, const Error &error) {
        const std::string element = list + ('[' + std::to_string(index) + "].");
        const std::vector<ItemPtr> keys = document.keys().items();
        const auto first =
            std::ranges::find_if(keys, [&](const ItemPtr &item) { return item->key.starts_with(element); });
        return failAtLine(document.placeOf((*first)->key)->line, QStringLiteral("%1"), error.message);
    };
    for (std::size_t i = 0; i < file.rules.size(); ++i) {
        Rule &rule = file.rules[i];
        for (std::string *name : {&rule.app, &rule.namespaceName})
            *name = name->empty() ? "*" : *name;
        if (const Result<> valid = validateRule(rule); !valid)
            return failIn("rules", i, valid.error());
    }
    for (std::size_t i = 0; i < file.marks.size(); ++i) {
        if (const Result<> valid = validateMark(file.marks[i]); !valid)
            return failIn("marks", i, valid.error());
    }
    if (const auto layout = Layout::parse(file.layout.value_or("tree")); !layout)
        return failAtLine(document.placeOf("layout")->line, QStringLiteral("%1"), layout.error().message);
    LETO_CHECK(validateEnvironments(file.environments));
    return file;
}

Result<std::string> TeamFile::writeOver(const std::string &old) const
{
    if (old.empty())
        return "# Settings of Leto, the configuration editor, for everyone who opens this repository with it.\n\n"
            + teamFileText(*this);
    // The difference is taken between two texts in Leto's own style, so that it holds only what has been changed.
    LETO_TRY(before, parse(old));
    const auto inOwnStyle = [](const TeamFile &file) {
        return Document::ofText(DocumentKind::Yaml, teamFileText(file));
    };
    std::vector<Entry> entries = diffKeys(inOwnStyle(before), inOwnStyle(*this));
    // A new list goes last, and not above the file's opening comment.
    for (Entry &entry : entries)
        entry.after = entry.after == "" ? std::nullopt : entry.after;
    const Result<DocumentMerge> merged = mergeDocument({}, Document::ofText(DocumentKind::Yaml, old), entries);
    if (!merged || !merged->conflicts.empty() || parse(merged->merged.text()).value_or(before) != *this)
        return fail(ErrorKind::Invalid,
                    QObject::tr("This cannot be written into %1 as that is laid out. Edit the file by hand"), Path);
    return merged->merged.text();
}

} // namespace leto::git
