#include "core/document/edit.h"
#include "core/document/key_names.h"
#include "core/document/outline.h"
#include "core/text/characters.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <iostream>

// Edits documents for the Python tests, which judge the results. Each line of input and output is a JSON object:
//
//     {"suffix": "yaml", "text": ...}    Opens a text, and gives its "keys" or its "fault".
//     {"entries": [...]}                 Edits that text, and gives the new "text" or why it was "refused".
//     {"entries": [...], "again": true}  Edits the result of the last edit instead.
//
// An entry has the "key" that it changes, or the "section" and "path" of a new one and maybe the key that this is to
// come "after", and a "value" and "type" unless it deletes. A step of a path is a name, an index, or [index] for a new
// element before that one.
namespace leto {
namespace {

using namespace document;

std::string jsonText(std::string_view text)
{
    std::string out = "\"";
    appendEscaped(out, text, "\"\\");
    return out + '"';
}

void addElement(std::string &array, const std::string &element)
{
    array.append(array.empty() ? "" : ",").append(element);
}

/// Its path, the line on which each step of that starts, and the bytes of its value.
std::string describePlace(const Outline &outline, const Node &leaf)
{
    std::vector<const Node *> nodes;
    for (const Node *node = &leaf; outline.parentOf(*node); node = outline.parentOf(*node))
        nodes.insert(nodes.begin(), node);
    std::string path;
    std::string lines;
    for (const Node *node : nodes) {
        const Node &parent = *outline.parentOf(*node);
        addElement(path,
                   parent.kind == Node::Kind::List ? std::to_string(node - parent.children.data())
                                                   : jsonText(node->name));
        addElement(lines, std::to_string(node->line));
    }
    return "{\"path\":[" + path + "],\"lines\":[" + lines + "],\"begin\":" + std::to_string(leaf.span.begin)
        + ",\"end\":" + std::to_string(leaf.span.end) + '}';
}

std::string describeKeys(const Document &document)
{
    if (document.fault())
        return "{\"fault\":" + jsonText(failAt(*document.fault()).value().message.toStdString()) + '}';
    if (!document.hasKeys())
        return R"({"fault":"It has no keys"})";
    std::string keys;
    for (const Outline::Key &key : document.outline()->keys()) {
        std::string places = describePlace(*document.outline(), *key.node);
        for (const Node *twin : key.twins)
            addElement(places, describePlace(*document.outline(), *twin));
        addElement(keys,
                   "{\"name\":" + jsonText(key.item->key) + ",\"value\":" + jsonText(*key.item->value.plain())
                       + ",\"type\":" + jsonText(nameOf(key.item->type))
                       + ",\"section\":" + std::to_string(key.place.section) + ",\"places\":[" + places + "]}");
    }
    return "{\"keys\":[" + keys + "]}";
}

Entry entryOf(const Document &document, const QJsonObject &given)
{
    const std::string value = given["value"].toString().toStdString();
    const ValueType type = fromName<ValueType>(given["type"].toString().toStdString()).value_or(ValueType::String);
    if (given.contains("key")) {
        // Setting a profile renames the keys of its section.
        const std::string name = given["key"].toString().toStdString();
        ItemPtr old = document.keys().find(name);
        if (!old)
            old = document.keys().find(
                document.keyIn(std::to_string(given["section"].toInt() + 1), splitSection(name).key).value());
        if (!old)
            qFatal("There is no key %s", qUtf8Printable(given["key"].toString()));
        return {old, given.contains("value") ? makeItem({old->key, value, old->comment, type, old->path}) : nullptr};
    }
    Path path;
    for (const QJsonValue step : given["path"].toArray()) {
        if (step.isString())
            path.segments.push_back({step.toString().toStdString()});
        else
            path.segments.push_back({.index = (step.isArray() ? step[0] : step).toInt(), .insertion = step.isArray()});
    }
    std::string name = nameOfPath(path.segments);
    if (isReservedName(name))
        name = nameOfPath(path.segments, Brackets::Yes);
    if (const auto sections = document.sections(); sections.size() > 1)
        name = '[' + sections.at(given["section"].toInt()) + "] " + name;
    Entry entry{nullptr, makeItem({name, value, {}, type, encodePath(path)})};
    if (given.contains("after"))
        entry.after = given["after"].toString().toStdString();
    return entry;
}

} // namespace
} // namespace leto

int main()
{
    using namespace leto;
    std::ios::sync_with_stdio(false);
    Document opened;
    Document last;
    for (std::string line; std::getline(std::cin, line);) {
        const QJsonObject request = QJsonDocument::fromJson(QByteArray::fromStdString(line)).object();
        if (request.contains("text")) {
            const QString suffix = request["suffix"].toString();
            const DocumentKind kind = suffix == "properties" ? DocumentKind::Properties
                                                             : documentKindOfName("a." + suffix.toStdString()).value();
            opened = Document::ofText(kind, request["text"].toString().toStdString());
            std::cout << describeKeys(opened) << '\n' << std::flush;
            continue;
        }
        const Document document = request["again"].toBool() ? last : opened;
        std::vector<Entry> entries;
        for (const QJsonValue entry : request["entries"].toArray())
            entries.push_back(entryOf(document, entry.toObject()));
        if (const Result<Document> edited = edit(document, entries))
            std::cout << "{\"text\":" << jsonText((last = *edited).text());
        else
            std::cout << "{\"refused\":" << jsonText(edited.error().message.toStdString());
        std::cout << "}\n" << std::flush;
    }
}
