<?xml version="1.0" encoding="UTF-8"?>
<window xmlns="urn:saltmarsh:screens" id="map" anchor="centre">
  <label text="Map" style="heading"/>
  <row gap="8">
    <image source="icons/map.png"/>
    <label text="@map.hint" style="body"/>
  </row>
  <button text="Close" action="close"/>
</window>
