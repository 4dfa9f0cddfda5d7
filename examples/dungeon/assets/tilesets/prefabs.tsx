<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="prefabs" tilewidth="48" tileheight="48" tilecount="24" columns="8" objectalignment="center">
 <image source="../art/prefabs.png" width="384" height="144"/>
 <tile id="0" type="elder"/>
 <tile id="1" type="slime"/>
 <tile id="2" type="bat"/>
 <tile id="3" type="skeleton"/>
 <tile id="4" type="shade"/>
 <tile id="5" type="pot"/>
 <tile id="6" type="chest"/>
 <tile id="7" type="potion"/>
 <tile id="8" type="torch"/>
 <tile id="9" type="brazier"/>
 <tile id="10" type="sconce"/>
 <tile id="11" type="campfire"/>
 <tile id="12" type="ember"/>
 <tile id="13" type="gate"/>
 <tile id="14" type="hero"/>
 <tile id="15" type="king"/>
 <tile id="16" type="nest"/>
</tileset>
