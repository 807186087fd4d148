<?xml version="1.0" encoding="UTF-8"?>
<game title="Saltmarsh">
  <display width="1280" height="720"/>
  <audio music="0.6" sounds="0.8"/>
  <start scene="harbour"/>
</game>
