<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.leto.Leto</id>
  <name>Leto</name>
  <summary>Edit, review and release configuration</summary>
  <summary xml:lang="zh_CN">编辑、审阅并发布配置</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Leto is a configuration centre with a desktop editor. Edit many rows in a table, read the difference, and release
      it as one change, on a store of your own or on your team's server.
    </p>
  </description>
  <launchable type="desktop-id">leto.desktop</launchable>
  <provides>
    <binary>leto</binary>
    <mediatype>application/x-letoplan+json</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.3.0" date="2027-01-05"/>
    <release version="0.2.0" date="2027-01-02"/>
    <release version="0.1.0" date="2027-01-02"/>
  </releases>
</component>
