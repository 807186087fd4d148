<?xml version="1.0" encoding="UTF-8"?>
<window xmlns="urn:saltmarsh:screens" id="character" anchor="centre">
  <label text="Character" style="heading"/>
  <row gap="8">
    <image source="icons/character.png"/>
    <label text="@character.hint" style="body"/>
  </row>
  <button text="Close" action="close"/>
</window>
