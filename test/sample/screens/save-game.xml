<?xml version="1.0" encoding="UTF-8"?>
<dialog xmlns="urn:saltmarsh:screens" id="save-game" anchor="centre">
  <label text="Save Game" style="heading"/>
  <row gap="8">
    <image source="icons/save-game.png"/>
    <label text="@save-game.hint" style="body"/>
  </row>
  <button text="Close" action="close"/>
</dialog>
