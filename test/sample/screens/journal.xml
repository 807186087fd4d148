<?xml version="1.0" encoding="UTF-8"?>
<window xmlns="urn:saltmarsh:screens" id="journal" anchor="centre">
  <label text="Journal" style="heading"/>
  <row gap="8">
    <image source="icons/journal.png"/>
    <label text="@journal.hint" style="body"/>
  </row>
  <button text="Close" action="close"/>
</window>
