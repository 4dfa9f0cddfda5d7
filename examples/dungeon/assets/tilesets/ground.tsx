<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="ground" tilewidth="16" tileheight="16" tilecount="96" columns="16">
 <image source="../art/ground.png" width="256" height="96"/>
 <tile id="33"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/></objectgroup></tile>
 <tile id="34"><objectgroup><object id="1" x="8" y="0" width="8" height="8"/></objectgroup></tile>
 <tile id="35"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/></objectgroup></tile>
 <tile id="36"><objectgroup><object id="1" x="0" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="37"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="0" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="38"><objectgroup><object id="1" x="8" y="0" width="8" height="8"/><object id="2" x="0" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="39"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="40"><objectgroup><object id="1" x="8" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="41"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="42"><objectgroup><object id="1" x="8" y="0" width="8" height="8"/><object id="2" x="8" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="43"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="8" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="44"><objectgroup><object id="1" x="0" y="8" width="8" height="8"/><object id="2" x="8" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="45"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="0" y="8" width="8" height="8"/><object id="3" x="8" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="46"><objectgroup><object id="1" x="8" y="0" width="8" height="8"/><object id="2" x="0" y="8" width="8" height="8"/><object id="3" x="8" y="8" width="8" height="8"/></objectgroup></tile>
 <tile id="47"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/><object id="2" x="8" y="0" width="8" height="8"/><object id="3" x="0" y="8" width="8" height="8"/><object id="4" x="8" y="8" width="8" height="8"/></objectgroup></tile>
</tileset>
